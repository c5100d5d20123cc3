services:
  - type: web
    name: minesweeper
    runtime: python
    plan: starter # A free instance can't have a disk.
    buildCommand: pip install -r requirements.txt
    startCommand: python -m web.core.http.server_settings && exec gunicorn "app:create_app()"
    healthCheckPath: /healthz
    disk:
      name: data
      mountPath: /var/data
      sizeGB: 1
    envVars:
      - key: DATABASE_URL
        value: sqlite:////var/data/minesweeper.sqlite3
      - key: ADMIN_TOKEN # Opens /admin. The dashboard shows it under Environment.
        generateValue: true
      - key: TRUSTED_PROXIES # Render lists two addresses of its own after the client's.
        value: "3"
      - key: WEB_CONCURRENCY # That plan has half a core and 512 MB.
        value: "1"
