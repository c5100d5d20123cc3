web: TRUSTED_PROXIES=${TRUSTED_PROXIES:-1} gunicorn "app:create_app()"
