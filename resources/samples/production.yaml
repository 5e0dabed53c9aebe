# An agent that is reached from other machines, and raises alerts.
service: checkout
agent:
  listen: 0.0.0.0:7700
  state_dir: state
  tls: {cert: tls/cert.pem, key: tls/key.pem, client_ca: tls/clients.pem}
  tokens:
    - {name: oncall, role: operator, sha256: 82a930f7dbc0e5fd90156c00744f9030d7c59a14d26ef987f81cfc6b8ff736a9}
    - {name: deploy, role: operator, env: DEPLOY_TOKEN}
    - {name: prometheus, role: viewer, file: secrets/prometheus}
  audit: {keep: 400d, max_changes: 100000}
alerts:
  alertmanager: ["https://alerts-1.example:9093", "https://alerts-2.example:9093"]
  webhook: {url_env: INCIDENT_HOOK, token_file: secrets/hook}
  labels: {team: payments}
defaults:
  timeout: 1s
  breaker: {}
