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
    container:
      image: node:20-bookworm
      # Tests kill processes, and something must reap their children.
      options: --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # The container runs as root, and Git refuses a checkout that another user owns.
      - run: chown -R root .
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
        profile: ['', postgres]
    env:
      COMPOSE_PROFILES: ${{ matrix.profile }}
    steps:
      - uses: actions/checkout@v4
      - run: bash test/deploy/up.sh
      - if: failure()
        run: docker compose --project-name hintgate-check logs
