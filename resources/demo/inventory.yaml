resources:
  stock:
    tier: critical
    bulkhead: {concurrency: 128}
    when_degraded: Every stock query is refused, and callers use their fallbacks.
