resources:
  stock:
    tier: critical
    bulkhead: {concurrency: auto, min_concurrency: 16}
    when_degraded: Every stock query is refused, and callers use their fallbacks.
  restock:
    tier: optional  # Its callers have an outbox, so it is shed first.
    bulkhead: {shared: stock}
    when_degraded: Cancellations wait in the outboxes of orders.
