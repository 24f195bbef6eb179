global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

# Compose gives each replica of a service an address under the service's name.
scrape_configs:
  - job_name: hintgate-gateway
    authorization: { credentials_file: /metrics/key }
    dns_sd_configs:
      - { names: [gateway], type: A, port: 8000, refresh_interval: 10s }
  - job_name: hintgate-worker
    authorization: { credentials_file: /metrics/key }
    dns_sd_configs:
      - { names: [worker], type: A, port: 8001, refresh_interval: 10s }
