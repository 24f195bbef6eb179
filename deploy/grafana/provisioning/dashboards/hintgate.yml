apiVersion: 1
providers:
  - name: Hintgate
    type: file
    options:
      path: /etc/grafana/dashboards
