resources:
  inventory:
    calls: inventory
    when_degraded: Orders are taken without a stock check.
    timeout: 300ms
    bulkhead: {concurrency: 32}
    breaker: {}
  place:
    tier: critical
    degradable: false
    bulkhead: {concurrency: 64}
