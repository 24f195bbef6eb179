#!/usr/bin/env bash
# Brings the compose file up on a Docker engine and checks it as a user would. It needs curl and jq.
# It uses a project of its own, which it removes if all is well.
set -euo pipefail
cd "$(dirname "$0")/../.."
export COMPOSE_PROJECT_NAME=hintgate-check

eventually() {
  for _ in $(seq 60); do
    "$@" && return
    sleep 2
  done
  echo "This never held: $*" >&2
  return 1
}

answers() {
  curl -fsS 127.0.0.1:8000/mcp -H "Authorization: Bearer $key" -d "{\"method\":\"$1\",\"params\":$2}" |
    jq -e "$3"
}

serves_context() { answers mcp.context '{"context_hint":"schema"}' '.result.hints.schema.status == "ok"'; }

scrapes() {
  curl -fsS 127.0.0.1:9090/api/v1/targets |
    jq -e --argjson count "$1" \
      '[.data.activeTargets[] | select(.health == "up" and (.labels.job | startswith("hintgate")))] | length == $count'
}

has_dashboards() { curl -fsS '127.0.0.1:3000/api/search?type=dash-db' | jq -e 'length > 0'; }

has_traces() {
  curl -fsS 127.0.0.1:16686/api/v3/services |
    jq -e '.services | contains(["hintgate-gateway", "hintgate-worker"])'
}

docker compose up --build --wait
key=$(docker compose exec -T gateway cat /data/admin.key)
test "$(docker compose exec -T gateway stat -c %a /data/admin.key)" = 600
test "$(docker compose exec -T gateway id -u)" != 0
test "$(curl -s -o /dev/null -w '%{http_code}' 127.0.0.1:8000/mcp -d '{"method":"context.hints"}')" = 401
eventually serves_context
answers chain.create '{"chain_id":"kept"}' .result.chain_id
eventually scrapes 3
eventually has_dashboards
eventually has_traces

docker compose up --wait --scale worker=4
eventually scrapes 5

docker compose down
docker compose up --wait
answers chain.get '{"chain_id":"kept"}' .result.objects

docker compose down --volumes
