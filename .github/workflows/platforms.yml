# The tests on real hardware that .ci/run can only emulate or compile for.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux-arm64:
    runs-on: ubuntu-24.04-arm
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git make
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: make setup setup-browser
      - run: make test

  # The other end-to-end tests use Linux's tools, or native=on.
  macos:
    runs-on: macos-15
    timeout-minutes: 60
    continue-on-error: true # experimental
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: tools/setup.sh && pip install pytest pytest-xdist
      - run: gmake -j 3 all test-unit
      - run: >-
          gmake test-e2e PYTEST=pytest ONLY='tests/agent/test_paths.py tests/agent/test_branches.py
          tests/agent/test_sharing.py tests/builds/test_maven.py tests/builds/test_run.py
          tests/cli/test_reducing.py tests/select'
