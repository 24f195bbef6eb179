name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # On Ubuntu, Chromium comes only as a snap.
    container: node:20-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { profile: '', store: '' }
          - { profile: postgres, store: 'postgres://hintgate@postgres/hintgate' }
    env:
      COMPOSE_PROFILES: ${{ matrix.profile }}
      HINTGATE_STORE: ${{ matrix.store }}
    steps:
      - uses: actions/checkout@v4
      - run: bash test/deploy/up.sh
      - if: failure()
        run: docker compose --project-name hintgate-check logs
