# A route with each kind of match and of care for its machines.
service: checkout

client: {connect_timeout: 1s, timeout: 10s, max_body: 8MiB}

resources:
  payments:
    timeout: 2s
    breaker: {}
    bulkhead: {concurrency: 64}

routes:
  payments:
    sticky: x-merchant-id
    follow_pool: true
    pools:
      grey: {endpoints: "http://127.0.0.1:9101", backup: production}
      production:
        endpoints: ["http://localhost:9102", "http://localhost:9103", "http://localhost:9104"]
        eject: {consecutive_failures: 3, open_for: 10s, at_most: 67%}
        health: {path: /healthz, every: 2s, timeout: 1s, fails: 2, passes: 2}
        slow_start: 30s
        resolve_every: 30s
        draining: "http://localhost:9104"
    groups:
      - {name: vip, match: {x-merchant-id: ["0042", "0077"]}, weights: {production: 100}, pinned: true}
      - {name: office, match: {x-real-ip: {cidr: [10.8.0.0/16, "fd00::/8"]}}, weights: {grey: 100}}
      - {name: mobile, match: {user-agent: {prefix: ShopApp/}}, weights: {grey: 0.5, production: 99.5}}
      - {name: everyone, weights: {grey: 5, production: 95}}
    customers: {"0913": office}
    verdict: {more_errors: 100%, slower_by: 25%, slower_by_at_least: 5ms}
