resources:
  inventory:
    calls: inventory
    when_degraded: Product pages say that stock is unknown.
    timeout: 300ms
    bulkhead: {concurrency: 32}
    breaker: {}
  reviews:
    tier: optional
    when_degraded: The catalog refuses to look up reviews.
    limit: {algorithm: token_bucket, rate: 500/s, burst: 100}
