resources:
  checkout:
    tier: critical
    degradable: false
    bulkhead: {concurrency: 128}
  catalog: &downstream
    calls: catalog
    when_degraded: Checkout uses the last price that it saw.
    timeout: 1s
    bulkhead: {concurrency: 64}
    breaker: {}
    retry: {attempts: 2}
  last-price:
    when_degraded: Without the catalog, checkout uses the price in the cart.
    timeout: 50ms
  orders:
    <<: *downstream
    retry: off
    calls: orders
    tier: critical
    when_degraded: Nobody can place an order.
  payments:
    calls: payments
    tier: critical
    degradable: false
    timeout: 800ms
    limit: {algorithm: token_bucket, rate: 500/s, burst: 100}
    bulkhead: {concurrency: 32}
    breaker: {}
routes:
  payments:
    sticky: x-merchant-id
    pools:  # The demo fills in each instance's URL.
      staging: {endpoints: ["$payments-staging$"]}
      grey: {endpoints: ["$payments-grey$"], backup: production}
      production:
        endpoints: ["$payments-production-1$", "$payments-production-2$"]
        health: {path: /healthz}
        slow_start: 10s
    groups:
      - {name: staff, match: {x-staff: "1"}, weights: {staging: 100}}
      - {name: vip, match: {x-tier: vip}, weights: {production: 100}, pinned: true}
      - {name: small-merchants, match: {x-tier: [basic, trial]}, weights: {grey: 50, production: 50}}
      - {name: everyone, weights: {production: 100}}
