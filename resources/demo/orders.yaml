resources:
  inventory:
    calls: inventory
    when_degraded: Orders are taken without a stock check.
    timeout: 300ms
    bulkhead: {concurrency: 32}
    breaker: {max_open_for: 8s}
  place:
    tier: critical
    degradable: false
    bulkhead: {concurrency: 64, max_wait: 100ms}
  receipts:
    when_degraded: Orders are confirmed without a receipt.
    timeout: 500ms
    bulkhead: {threads: 8, queue: 64}
  mail:
    tier: optional
    when_degraded: No confirmation mails are sent.
    limit: {algorithm: leaky_bucket, rate: 50/s, queue: 200}
    bulkhead: {threads: 4, queue: 64}
    breaker: {failure_count: 20, recover: manual}  # Bounces cost the sender's reputation.
  warehouse:
    calls: inventory
    when_degraded: Cancellations are accepted, and reach the warehouse later.
    timeout: 500ms
    breaker: {window: 20 calls, timeout_count: 5, max_open_for: 8s}
    outbox: {max_messages: 5000, attempts: 3}
