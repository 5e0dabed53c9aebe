# Alert rules for Switchyard's metrics. List this file under rule_files in Prometheus's config.
groups:
  - name: switchyard
    rules:
      - alert: SwitchyardBreakerStaysOpen
        expr: |
          (switchyard_breaker_state{state="closed"} == 0)
            unless ignoring (state) (switchyard_breaker_forced == 1)
            unless on (instance, service, resource) switchyard_resource_info{observe_only="true"}
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The breaker of {{ $labels.resource }} in {{ $labels.service }} has not closed for 2 minutes.

      - alert: SwitchyardCallsFailing
        expr: |
          sum by (service, resource) (rate(switchyard_attempts_total{outcome=~"failed|timed_out"}[5m]))
            / sum by (service, resource) (rate(switchyard_attempts_total{outcome=~"ok|ignored|failed|timed_out"}[5m]))
            > 0.1
          and sum by (service, resource) (increase(switchyard_attempts_total{outcome=~"failed|timed_out"}[5m])) >= 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of {{ $labels.resource }} in {{ $labels.service }} fails."

      - alert: SwitchyardSheddingLoad
        expr: |
          sum by (service, resource) (rate(switchyard_attempts_total{outcome=~"rate_limited|bulkhead_full"}[5m]))
            / sum by (service, resource) (rate(switchyard_attempts_total[5m]))
            > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of {{ $labels.resource }} in {{ $labels.service }} is turned away."

      - alert: SwitchyardDeadLetters
        expr: switchyard_outbox_dead_letters > 0
        labels: {severity: critical}
        annotations:
          summary: The outbox of {{ $labels.resource }} in {{ $labels.service }} has dead letters.

      - alert: SwitchyardOutboxBehind
        expr: switchyard_outbox_oldest_age_seconds > 900 and switchyard_outbox_dead_letters == 0
        labels: {severity: warning}
        annotations:
          summary: A message of {{ $labels.resource }} in {{ $labels.service }} has waited over 15 minutes.

      - alert: SwitchyardOverrideForgotten
        expr: |
          time() - min by (service, kind, target) (switchyard_override_created_timestamp_seconds{expires="false"})
            > 86400
        labels: {severity: info}
        annotations:
          summary: The override {{ $labels.kind }} {{ $labels.target }} of {{ $labels.service }} is over a day old.

      - alert: SwitchyardOverrideDrift
        expr: |
          count by (service, kind, target) (switchyard_override_created_timestamp_seconds)
            < on (service) group_left count by (service) (switchyard_info)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Only some instances of {{ $labels.service }} have the override {{ $labels.kind }} {{ $labels.target }}.

      - alert: SwitchyardAgentAlarm
        expr: switchyard_alarm == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.service }} has the alarm {{ $labels.alarm }}; yardctl status says more."
