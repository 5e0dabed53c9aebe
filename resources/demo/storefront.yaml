resources:
  product:
    when_degraded: Product pages answer 503.
    timeout: 2s
    limit: {algorithm: token_bucket, rate: 2000/s, warm_up: 30s}
  product/details: &fragment
    calls: catalog
    when_degraded: The page shows the product's name only.
    timeout: 1s
    bulkhead: {concurrency: 64}
    breaker: {}
    retry: {attempts: 2}
  product/reviews:
    <<: *fragment
    tier: optional
    when_degraded: The page shows no reviews.
    retry: off
  product/best-sellers:
    <<: *fragment
    calls: orders
    tier: optional
    when_degraded: The page shows the best-sellers that it last saw.
    retry: off
    cache: {ttl: 2s, max_entries: 100}
    step_aside: {for: flash-sale, calm: 5s}
  flash-sale:
    tier: critical
    when_degraded: The sale's page answers 503.
    limit: {algorithm: token_bucket, rate: 25/s, burst: 10, scope: "$scope$"}  # fleet, with --cluster
  search:
    when_degraded: Search answers 503.
    limit: {rate: 1800/min, slices: 60, smooth: true}
  login:
    degradable: false
    limit: {algorithm: fixed_window, rate: 10/10s, per: client, block_for: 10s}
  cart:
    calls: orders
    when_degraded: Carts are kept here, and saved later.
    timeout: 500ms
    breaker: {}
    cache: {ttl: 30m}
