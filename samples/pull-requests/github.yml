# Copy this to .github/workflows/, and set COPPICE_SOURCE and the test command.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  COPPICE_SOURCE: third_party/coppice # a submodule or a copy

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven

      - id: coppice
        uses: actions/cache@v4
        with:
          path: ~/coppice
          key: coppice-program-${{ hashFiles(format('{0}/**', env.COPPICE_SOURCE)) }}
      - name: Build Coppice
        if: steps.coppice.outputs.cache-hit != 'true'
        run: |
          "$COPPICE_SOURCE/tools/setup.sh"
          make -C "$COPPICE_SOURCE" -j "$(nproc)" dist PLATFORMS=linux-x86_64
          mkdir ~/coppice
          tar -xf "$COPPICE_SOURCE"/build/coppice-*.tar.gz -C ~/coppice --strip-components 1

      # That of the commit which this one builds on, or else main's newest. Without any, all tests run.
      - uses: actions/cache/restore@v4
        with:
          path: .coppice/baseline
          key: coppice-baseline-${{ github.event.pull_request.base.sha || github.event.before }}-
          restore-keys: |
            coppice-baseline-${{ github.event.pull_request.base.sha || github.event.before }}-
            coppice-baseline-

      - name: Run the tests that are due
        if: github.event_name == 'pull_request'
        run: ~/coppice/bin/coppice test -- mvn -B verify
      - name: Run all tests, and audit the selection
        if: github.event_name == 'push'
        run: ~/coppice/bin/coppice test --all -- mvn -B verify

      # After a failure too, so that the failing tests stay due.
      - uses: actions/cache/save@v4
        if: github.event_name == 'push' && !cancelled()
        with:
          path: .coppice/baseline
          key: coppice-baseline-${{ github.sha }}-${{ github.run_attempt }}
