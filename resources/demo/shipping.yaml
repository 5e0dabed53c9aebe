resources:
  track:
    when_degraded: Customers are told that their parcel's place is not known just now.
    timeout: 400ms
    limit: {rate: 30/min, per: x-client}
    bulkhead: {concurrency: 32}
    breaker: {max_open_for: 8s}
gateway:  # The service itself has no library in it.
  listen: 127.0.0.1:0
  threads: 1
  paths:
    - {prefix: /track, resource: track, to: "$unguarded$", fallback: {status: 200, body: parcel=fallback}}
