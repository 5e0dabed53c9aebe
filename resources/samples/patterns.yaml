# One resource for each pattern.
service: patterns
agent: {listen: "127.0.0.1:0"}
resources:
  search:
    limit: {rate: 600/min, slices: 60, smooth: true}
  export:
    limit: {algorithm: token_bucket, rate: 30/s, burst: 30, max_wait: 500ms, warm_up: 1m}
  sms:
    limit: {algorithm: leaky_bucket, rate: 100/s, queue: 50}
  login:
    limit: {rate: 5/min, per: user, block_for: 15m}
  database:
    bulkhead: {concurrency: 2, max_wait: 20ms, queue: 100}
  reports:
    timeout: 200ms
    bulkhead: {threads: 4, queue: 16}
  invoices:
    bulkhead: {shared: reports}
  checkout:
    tier: critical
    bulkhead: {concurrency: auto, max_concurrency: 10}
  recommendations:
    tier: optional
    bulkhead: {shared: checkout}
    step_aside: {for: checkout, calm: 10s}
  inventory:
    timeout: 300ms
    breaker:
      window: 100 calls
      timeout_count: 5
      slow_call: 150ms
      hard_faults: [refused, dns, 503]
      recover: probe
  prices:
    timeout: 1s
    retry: {attempts: 3, budget: 20%}
  catalog:
    cache: {ttl: 10s, stale_for: 1h, max_entries: 50000}
  warehouse:
    timeout: 2s
    breaker: {}
    outbox: {max_messages: 100000, max_bytes: 64MiB, attempts: 5}
  trial:
    observe_only: true
    limit: {rate: 2/min}
