# Copy this to .github/workflows/, and set COPPICE_SOURCE, the shards and the test command.
name: Nightly profile

on:
  schedule:
    - cron: "23 2 * * *"
  workflow_dispatch:
    inputs:
      start-over:
        description: Go on without the earlier nights, if they cannot be restored
        type: boolean

permissions:
  contents: read

# Each night builds on the one before it.
concurrency: nightly-profile

env:
  COPPICE_SOURCE: third_party/coppice # a submodule or a copy
  COPPICE: ${{ github.workspace }}/coppice/bin/coppice
  NIGHTLY_DIR: nightly
  NIGHTLY_ID: ${{ github.run_id }} # the same in a rerun, which so replaces its night

jobs:
  # The cache is read once, here, so that every later job starts from the same nights and plan.
  prepare:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Build Coppice
        run: |
          "$COPPICE_SOURCE/tools/setup.sh"
          make -C "$COPPICE_SOURCE" -j "$(nproc)" dist PLATFORMS=linux-x86_64
          cp "$COPPICE_SOURCE"/build/coppice-*.tar.gz coppice.tar.gz
      # A miss must fail: going on would save a history of one night over the real one.
      - uses: actions/cache/restore@v4
        with:
          path: ${{ env.NIGHTLY_DIR }}
          key: coppice-nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: coppice-nightly-
          fail-on-cache-miss: ${{ github.run_number > 1 && !inputs.start-over }}
      - run: mkdir -p "$NIGHTLY_DIR" && tar -cf nights.tar --exclude=tonight "$NIGHTLY_DIR"
      - uses: actions/upload-artifact@v4
        with:
          name: coppice
          path: |
            coppice.tar.gz
            nights.tar
          overwrite: true
          retention-days: 1

  record:
    needs: prepare
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - uses: actions/download-artifact@v4
        with:
          name: coppice
      - run: mkdir coppice && tar -xzf coppice.tar.gz -C coppice --strip-components=1 && tar -xf nights.tar
      # A failing test must not stop the later modules; the review fails on it instead.
      - name: Record
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: >
          "$COPPICE_SOURCE/samples/nightly/nightly.sh" shard "$SHARD" --
          mvn -B test -Dmaven.test.failure.ignore=true
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ env.NIGHTLY_DIR }}/tonight
          if-no-files-found: error
          overwrite: true
          retention-days: 1

  # It runs only if every shard did, because a night that lacks one would spoil the baseline.
  review:
    needs: record
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/download-artifact@v4
        with:
          name: coppice
      - run: mkdir coppice && tar -xzf coppice.tar.gz -C coppice --strip-components=1 && tar -xf nights.tar
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: ${{ env.NIGHTLY_DIR }}/tonight
      - name: Compare, refresh the plan and write the report
        id: review
        run: |
          "$COPPICE_SOURCE/samples/nightly/nightly.sh" review
      - name: Show the summary
        if: ${{ !cancelled() }}
        run: cat "$NIGHTLY_DIR/summary.md" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-and-plan
          path: |
            ${{ env.NIGHTLY_DIR }}/report.html
            ${{ env.NIGHTLY_DIR }}/fast.plan
          overwrite: true
      # Also after an alarm, but not if an earlier step failed and the nights may be missing.
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.review.outcome != 'skipped' }}
        with:
          path: ${{ env.NIGHTLY_DIR }}
          key: coppice-nightly-${{ github.run_id }}-${{ github.run_attempt }}
