# A gateway, two workers and Redis, with Prometheus, Grafana and Jaeger. See docs/operations.md.
#
#   docker compose up --wait
#   docker compose exec gateway cat /data/admin.key
name: hintgate

x-hintgate: &hintgate
  build: { context: ., dockerfile: deploy/Dockerfile }
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  env_file:
    - { path: '${HINTGATE_CONFIG_DIR:-./deploy/demo}/.env', required: false }

x-server: &server
  <<: *hintgate
  restart: unless-stopped
  # Longer than Hintgate's own limit for draining.
  stop_grace_period: 25s
  extra_hosts: ['host.docker.internal:host-gateway']

x-health: &health
  interval: 5s
  timeout: 5s
  start_period: 30s

x-environment: &environment
  HINTGATE_CONFIG: /config/hintgate.yaml
  HINTGATE_REDIS: redis://redis:6379
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-http://jaeger:4318}
  OTEL_TRACES_SAMPLER: ${OTEL_TRACES_SAMPLER:-parentbased_traceidratio}
  OTEL_TRACES_SAMPLER_ARG: ${OTEL_TRACES_SAMPLER_ARG:-1}

# PostgreSQL is the only profile.
x-store: &store ${HINTGATE_STORE:-${COMPOSE_PROFILES:+postgres://hintgate@postgres/hintgate}}

x-config: &config
  type: bind
  source: ${HINTGATE_CONFIG_DIR:-./deploy/demo}
  target: /config
  read_only: true

services:
  # Runs once before the gateway, and makes a key only if the store never had one.
  key:
    <<: *hintgate
    command: keys create admin --admin --if-none --out /data/admin.key
    environment:
      HINTGATE_CONFIG: /config/hintgate.yaml
      HINTGATE_STORE: *store
    volumes: [*config, 'store:/data']
    extra_hosts: ['host.docker.internal:host-gateway']
    networks: [default, store]
    depends_on:
      postgres: { condition: service_healthy, required: false }

  gateway:
    <<: *server
    command: serve --metrics-key-file /metrics/key --host 0.0.0.0 --port 8000
    environment:
      <<: *environment
      HINTGATE_STORE: *store
      OTEL_SERVICE_NAME: hintgate-gateway
    # It makes the key with which Prometheus reads its metrics, and the workers'.
    volumes: [*config, 'store:/data', 'metrics:/metrics']
    ports: ['127.0.0.1:${HINTGATE_PORT:-8000}:8000']
    networks: [default, queue, store]
    healthcheck:
      <<: *health
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:8000/readyz').then((r) => process.exit(+!r.ok))"]
    depends_on:
      key: { condition: service_completed_successfully }
      redis: { condition: service_healthy }

  worker:
    <<: *server
    command: worker --metrics-key-file /metrics/key --host 0.0.0.0 --port 8001
    environment:
      <<: *environment
      OTEL_SERVICE_NAME: hintgate-worker
    # Even a reader of a SQLite file in WAL mode has to create that file's -shm and -wal.
    volumes: [{ <<: *config, read_only: false }, 'metrics:/metrics:ro']
    networks: [default, queue]
    healthcheck:
      <<: *health
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:8001/readyz').then((r) => process.exit(+!r.ok))"]
    deploy:
      replicas: ${HINTGATE_WORKERS:-2}
    depends_on:
      redis: { condition: service_healthy }

  # It holds nothing durable. Only gateways and workers are on its network.
  redis:
    image: redis:8-alpine
    command: redis-server --port 6379 --save "" --maxmemory 256mb --maxmemory-policy noeviction
    restart: unless-stopped
    networks: [queue]
    healthcheck:
      test: [CMD, redis-cli, -p, '6379', ping]
      interval: 2s

  # COMPOSE_PROFILES=postgres docker compose up --wait
  # It has no password and no published port: only the gateway and `key` are on its network.
  postgres:
    image: postgres:17-alpine
    profiles: [postgres]
    restart: unless-stopped
    # This file cannot see --profile, so with that alone the store would silently stay in SQLite.
    entrypoint:
      - sh
      - -c
      - ': "$${HINTGATE_STORE:?Use COMPOSE_PROFILES=postgres in place of --profile}"; exec docker-entrypoint.sh postgres'
    environment:
      HINTGATE_STORE: *store
      POSTGRES_USER: hintgate
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes: ['postgres:/var/lib/postgresql/data']
    networks: [store]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, hintgate]
      interval: 2s
      start_period: 30s

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    # The group of the user "node" in Hintgate's image, which may read the key for metrics.
    group_add: ['1000']
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
      - metrics:/metrics:ro
    ports: ['127.0.0.1:${PROMETHEUS_PORT:-9090}:9090']

  # It has no account: anyone who reaches the port may view the dashboards, and change nothing.
  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: 'true'
      GF_AUTH_BASIC_ENABLED: 'false'
      GF_AUTH_DISABLE_LOGIN_FORM: 'true'
      GF_AUTH_ANONYMOUS_ENABLED: 'true'
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
      GF_ANALYTICS_CHECK_FOR_UPDATES: 'false'
    volumes:
      - ./deploy/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
    ports: ['127.0.0.1:${GRAFANA_PORT:-3000}:3000']

  jaeger:
    image: jaegertracing/jaeger:2.10.0
    restart: unless-stopped
    environment:
      JAEGER_LISTEN_HOST: 0.0.0.0
    ports: ['127.0.0.1:${JAEGER_PORT:-16686}:16686']

networks:
  queue: { internal: true }
  store: { internal: true }

volumes:
  store:
  metrics:
  postgres:
  prometheus:
