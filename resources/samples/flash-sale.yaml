# A playbook for the sample config: yardctl playbook apply flash-sale.yaml
version: 1
name: flash-sale
description: Switch off what is optional, and tighten two limits.
ttl: 2h
steps:
  - {service: checkout, tier: optional}
  - {service: checkout, policy: payments, set: {limit: {rate: 100/s, burst: 20}}}
  - {service: checkout, policy: inventory, set: {timeout: 200ms, retry: off}}
  - {route: payments, group: everyone, weights: {production: 100}}
