resources:
  product:
    when_degraded: Product pages answer 503.
    limit: {algorithm: token_bucket, rate: 1000/s}
  product/details: &fragment
    calls: catalog
    when_degraded: The page shows the product's name only.
    timeout: 1s
    bulkhead: {concurrency: 64}
    breaker: {}
  product/reviews:
    <<: *fragment
    tier: optional
    when_degraded: The page shows no reviews.
  product/best-sellers:
    <<: *fragment
    calls: orders
    tier: optional
    when_degraded: The page shows no best-sellers.
  flash-sale:
    tier: optional
    when_degraded: The sale's page answers 503.
    limit: {algorithm: token_bucket, rate: 25/s, burst: 10}
