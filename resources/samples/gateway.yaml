# switchyard-gateway --config gateway.yaml
service: shop-edge
agent:
  state_dir: state
resources:
  payments:
    calls: payments
    tier: critical
    timeout: 2s
    bulkhead: {concurrency: 64, max_wait: 100ms}
    breaker: {}
  product/reviews:
    calls: reviews
    tier: optional
    when_degraded: The page shows no reviews.
    timeout: 500ms
    breaker: {}
    retry: {attempts: 2}
  login:
    timeout: 5s
    limit: {rate: 10/min, per: client_address, block_for: 15m}
  site:
    timeout: 10s
    bulkhead: {concurrency: auto}
routes:
  payments:
    sticky: x-merchant-id
    pools:
      grey: {endpoints: ["http://127.0.0.1:9101"], backup: production}
      production: {endpoints: ["http://127.0.0.1:9102", "http://127.0.0.1:9103"], health: {path: /healthz}}
    groups:
      - {name: staff, match: {x-staff: "1"}, weights: {grey: 100}}
      - {name: everyone, weights: {grey: 5, production: 95}}
gateway:
  listen: 127.0.0.1:8080
  trusted: [127.0.0.0/8]
  trusted_headers: [x-staff]
  access_log: stdout
  paths:
    - {prefix: /pay, resource: payments, route: payments}
    - {prefix: /reviews, resource: product/reviews, to: "http://127.0.0.1:9200", fallback: {status: 200, body: "[]"}}
    - {prefix: /login, resource: login, to: "http://127.0.0.1:9000"}
    - {prefix: /, resource: site, to: "http://127.0.0.1:9000"}
