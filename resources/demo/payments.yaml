resources:
  charge:
    tier: critical
    degradable: false
    bulkhead: {concurrency: 64}
