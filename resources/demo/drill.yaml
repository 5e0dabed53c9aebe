# The storefront of the drills. Only timeouts, tiers and the rate for a client are chosen; the rest are defaults.
defaults:
  timeout: 300ms
  breaker: {}
  retry: {}
resources:
  inventory: {bulkhead: {}}
  payments: {bulkhead: {}}
  warehouse: {outbox: {}}
  details: {timeout: 1s, bulkhead: {}, cache: {}}
  checkout: {timeout: 1s, tier: critical, bulkhead: {concurrency: auto}}
  search: {timeout: 1s, bulkhead: {shared: checkout}, limit: {rate: 10/s, per: client}}
  reviews: {timeout: 1s, tier: optional, bulkhead: {shared: checkout}}
routes:
  payments:
    sticky: x-key
    pools:  # The drill fills in each URL.
      grey: {endpoints: ["$grey$"], backup: production}
      production: {endpoints: ["$payments-1$", "$payments-2$", "$payments-3$"]}
    groups:
      - {name: vip, match: {x-client: vip}, weights: {production: 100}, pinned: true}
      - {name: everyone, weights: {production: 100}}
