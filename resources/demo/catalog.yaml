resources:
  inventory:
    calls: inventory
    when_degraded: Product pages say that stock is unknown.
    timeout: 300ms
    bulkhead: {concurrency: 32}
    breaker: {slow_call: 120ms, hard_faults: [refused], recover: probe, max_open_for: 8s}
  reviews:
    tier: optional
    when_degraded: The catalog refuses to look up reviews.
    observe_only: true  # A limit on trial.
    limit: {rate: 40/s}
