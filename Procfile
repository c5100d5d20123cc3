web: python -m web.core.http.server_settings && TRUSTED_PROXIES=${TRUSTED_PROXIES:-1} exec gunicorn "app:create_app()"
