# Runs the README's test command on every push to main and every pull request.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      # The build and the models do not fit beside the runner's own toolchains.
      - run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/kith
            ~/.cache/huggingface
            ~/.cargo/registry
          key: test-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
          restore-keys: test-
      # This calls scripts/test, with the build kept in the cache.
      - run: .ci/run

  # The window's tests and some of the command line's need Linux, so the others get the crates' own tests.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-latest
            features: metal
          - os: windows-latest
          - os: ubuntu-24.04-arm
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      KITH_FEATURES: ${{ matrix.features }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup default 1.95
      - uses: arduino/setup-protoc@v3
        with:
          repo-token: ${{ github.token }}
      - run: scripts/run --version
      # A hosted runner may have no GPU.
      - run: cargo test --workspace --locked --features "$KITH_FEATURES" --lib --test engine -- --skip the_gpu_

  # The runner has no WebKitGTK, so this fails if the server comes to need it.
  server:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup default 1.95
      - uses: arduino/setup-protoc@v3
        with:
          repo-token: ${{ github.token }}
      - run: cargo check --locked --no-default-features

  cuda:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup default 1.95
      - run: scripts/check-systems cuda
