groups:
  - name: hintgate
    rules:
      - alert: HintgateNoGateway
        expr: absent(up{job="hintgate-gateway"} == 1)
        for: 1m
        labels: { severity: page }
        annotations:
          summary: No gateway answers. Its log says why it stopped.
      - alert: HintgateSourceHasNoWorker
        expr: max by (source) (hintgate_source_workers) == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: No live worker serves {{ $labels.source }}. Start one that can reach it.
      - alert: HintgateSourceCutOff
        expr: max by (source) (hintgate_source_breaker_state) > 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: '{{ $labels.source }} keeps failing. "hintgate doctor" says why.'
      - alert: HintgateRedisDown
        expr: max by (use) (hintgate_redis_breaker_state) > 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: Gateways cannot use Redis as their {{ $labels.use }}.
      - alert: HintgateRequestsFailing
        expr: |
          sum(rate(hintgate_requests_total{status=~"internal|unavailable|failed"}[5m]))
            / sum(rate(hintgate_requests_total[5m])) > 0.05
        for: 5m
        labels: { severity: page }
        annotations:
          summary: More than 5% of requests fail through no fault of their callers.
      - alert: HintgateStoreFailing
        expr: sum(rate(hintgate_requests_total{method=~"(chain|documents)\\..*", status="unavailable"}[5m])) > 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: The store is down or its disk is full.
      - alert: HintgateRefusingLoad
        expr: sum(rate(hintgate_requests_total{status="busy"}[5m])) > 1
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: Callers are refused for load or rate limits. Add gateways, or raise the limits.
      - alert: HintgateQueueSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(hintgate_queue_wait_seconds_bucket[5m]))) > 1
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: Steps wait more than a second for a worker. Add workers.
