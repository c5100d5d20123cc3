# A sync overwrites whatever this file names. It names no plan, so a new service gets the smallest
# paid one, and an existing service keeps its own.
services:
  - type: web
    name: minesweeper
    runtime: python
    buildCommand: pip install -r requirements.txt
    startCommand: python app.py --host 0.0.0.0
    healthCheckPath: /healthz
    disk:
      name: data
      mountPath: /var/data
      sizeGB: 1
    envVars:
      - key: ADMIN_TOKEN # Opens /admin. It is made once, and shown under Environment.
        generateValue: true
      - fromGroup: minesweeper-defaults

# A variable that you set on the service wins over these, and no sync changes it.
envVarGroups:
  - name: minesweeper-defaults
    envVars:
      - key: DATABASE_URL
        value: sqlite:////var/data/minesweeper.sqlite3
      - key: TRUSTED_PROXIES # Render lists two addresses of its own after the client's.
        value: "3"
