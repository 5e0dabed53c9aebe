# For `promtool test rules`. Each test has a series that must fire and one that must not.
rule_files: [../../resources/prometheus/alerts.yaml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'switchyard_breaker_state{service="s",resource="sick",state="closed"}', values: 1 0 0 0 1}
      - {series: 'switchyard_breaker_forced{service="s",resource="sick"}', values: 0x4}
      - {series: 'switchyard_breaker_state{service="s",resource="held",state="closed"}', values: 0x4}
      - {series: 'switchyard_breaker_forced{service="s",resource="held"}', values: 1x4}
      - {series: 'switchyard_breaker_state{service="s",resource="watched",state="closed"}', values: 0x4}
      - {series: 'switchyard_resource_info{service="s",resource="watched",observe_only="true"}', values: 1x4}
    alert_rule_test:
      - {eval_time: 2m, alertname: SwitchyardBreakerStaysOpen}
      - eval_time: 3m
        alertname: SwitchyardBreakerStaysOpen
        exp_alerts:
          - exp_labels: {service: s, resource: sick, state: closed, severity: warning}
            exp_annotations: {summary: The breaker of sick in s has not closed for 2 minutes.}
      - {eval_time: 4m, alertname: SwitchyardBreakerStaysOpen}

  - interval: 1m
    input_series:
      - {series: 'switchyard_attempts_total{service="s",resource="sick",outcome="ok"}', values: 0+75x20}
      - {series: 'switchyard_attempts_total{service="s",resource="sick",outcome="timed_out"}', values: 0+25x20}
      - {series: 'switchyard_attempts_total{service="s",resource="quiet",outcome="failed"}', values: 0+1x20}
      - {series: 'switchyard_attempts_total{service="s",resource="busy",outcome="ok"}', values: 0+100x20}
      - {series: 'switchyard_attempts_total{service="s",resource="busy",outcome="rate_limited"}', values: 0+100x20}
      - {series: 'switchyard_attempts_total{service="s",resource="sick",outcome="bulkhead_full"}', values: 0+1x20}
    alert_rule_test:
      - eval_time: 15m
        alertname: SwitchyardCallsFailing
        exp_alerts:
          - exp_labels: {service: s, resource: sick, severity: warning}
            exp_annotations: {summary: 25% of sick in s fails.}
      - eval_time: 15m
        alertname: SwitchyardSheddingLoad
        exp_alerts:
          - exp_labels: {service: s, resource: busy, severity: warning}
            exp_annotations: {summary: 50% of busy in s is turned away.}

  - interval: 1m
    input_series:
      - {series: 'switchyard_outbox_dead_letters{service="s",resource="dead"}', values: 2x2}
      - {series: 'switchyard_outbox_oldest_age_seconds{service="s",resource="dead"}', values: 1000x2}
      - {series: 'switchyard_outbox_dead_letters{service="s",resource="slow"}', values: 0x2}
      - {series: 'switchyard_outbox_oldest_age_seconds{service="s",resource="slow"}', values: 1000x2}
      - {series: 'switchyard_alarm{service="s",alarm="store_damaged"}', values: 1x2}
      - {series: 'switchyard_alarm{service="s",alarm="policy_lost"}', values: 0x2}
    alert_rule_test:
      - eval_time: 1m
        alertname: SwitchyardDeadLetters
        exp_alerts:
          - exp_labels: {service: s, resource: dead, severity: critical}
            exp_annotations: {summary: The outbox of dead in s has dead letters.}
      - eval_time: 1m
        alertname: SwitchyardOutboxBehind
        exp_alerts:
          - exp_labels: {service: s, resource: slow, severity: warning}
            exp_annotations: {summary: A message of slow in s has waited over 15 minutes.}
      - eval_time: 1m
        alertname: SwitchyardAgentAlarm
        exp_alerts:
          - exp_labels: {service: s, alarm: store_damaged, severity: critical}
            exp_annotations: {summary: s has the alarm store_damaged; yardctl status says more.}

  - interval: 5m
    input_series:
      - {series: 'switchyard_info{service="s",instance="1"}', values: 1x300}
      - {series: 'switchyard_info{service="s",instance="2"}', values: 1x300}
      - series: 'switchyard_override_created_timestamp_seconds{service="s",instance="1",kind="degrade",target="a",expires="false"}'
        values: 0x300
      - series: 'switchyard_override_created_timestamp_seconds{service="s",instance="1",kind="degrade",target="b",expires="true"}'
        values: 0x300
      - series: 'switchyard_override_created_timestamp_seconds{service="s",instance="2",kind="degrade",target="b",expires="true"}'
        values: 0x300
    alert_rule_test:
      - eval_time: 10m
        alertname: SwitchyardOverrideDrift
        exp_alerts:
          - exp_labels: {service: s, kind: degrade, target: a, severity: warning}
            exp_annotations: {summary: Only some instances of s have the override degrade a.}
      - {eval_time: 23h, alertname: SwitchyardOverrideForgotten}
      - eval_time: 24h10m
        alertname: SwitchyardOverrideForgotten
        exp_alerts:
          - exp_labels: {service: s, kind: degrade, target: a, severity: info}
            exp_annotations: {summary: The override degrade a of s is over a day old.}
