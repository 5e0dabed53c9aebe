# A playbook of format version 1, which every later release must open. Never edit it.
version: 1
name: outage
description: Every kind of step.
ttl: 90m
steps:
  - {service: checkout, degrade: product/reviews}
  - {service: [checkout, storefront], tier: optional}
  - {service: checkout, breaker: inventory, state: open}
  - {service: checkout, policy: payments, set: {limit: {rate: 100/s}, retry: null}}
  - {route: payments, group: everyone, weights: {production: 100}}
  - {service: checkout, route: payments, group: staff, weights: {grey: 0.5%, production: 99.5%}}
