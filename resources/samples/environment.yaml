# Save it as ~/.config/switchyard/environments/production.yaml, and use it with --env production.
version: 1
colour: red
ca_file: ca.pem                     # relative to this file; any key here can also stand in one agent
socks5: 127.0.0.1:1080              # ssh -D 1080 bastion
agents:
  - https://checkout-1.example:7700
  - {url: "https://checkout-2.example:7700", service: checkout}
  - url: https://ledger.example:7700
    fingerprint: sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
    client_cert: me.pem
    client_key: me.key
    token_env: SWITCHYARD_TOKEN_LEDGER
    read_only: true
  - dns+https://search.example:7700  # every address of the name
  - {url: "http://reviews.example:7700", allow_clear_text: true}
