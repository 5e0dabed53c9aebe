service: 订单
defaults: &d {timeout: 1.5s, breaker: {failure_rate: 50 %, window: 100 calls}}
resources:
  a: {<<: *d, limit: {rate: 200/sec}, outbox: {max_bytes: 64MiB}}
