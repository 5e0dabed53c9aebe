service: checkout
instance: checkout-1                # default: host name and port
agent:                              # or `agent: off`
  listen: 127.0.0.1:7700            # port 0 picks one; any other interface needs tls
  state_dir: state                  # relative to this file

resources:
  inventory:
    calls: inventory
    when_degraded: Stock is shown as unknown.
    timeout: 300ms
    breaker: {}
    retry: {attempts: 3, budget: 20%}
  payments:
    calls: payments
    tier: critical
    degradable: false
    timeout: 800ms
    limit: {algorithm: token_bucket, rate: 200/s, burst: 50}
    bulkhead: {concurrency: 32}
    breaker: {window: 10s, min_calls: 20, failure_rate: 50%, consecutive_failures: 10, open_for: 5s, probes: 3}
  product/reviews:
    tier: optional
    when_degraded: The page shows no reviews.

routes:
  payments:
    sticky: x-merchant-id
    pools:
      staging: {endpoints: ["http://127.0.0.1:9100"]}
      grey: {endpoints: ["http://127.0.0.1:9101"], backup: production}
      production: {endpoints: ["http://127.0.0.1:9102", "http://127.0.0.1:9103"]}
    groups:
      - {name: staff, match: {x-staff: "1"}, weights: {staging: 100}}
      - {name: vip, match: {x-tier: vip}, weights: {production: 100}, pinned: true}
      - {name: everyone, weights: {grey: 5, production: 95}}
