web: HOST=${HOST:-0.0.0.0} TRUSTED_PROXIES=${TRUSTED_PROXIES:-1} exec python app.py
