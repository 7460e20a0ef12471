name: CI

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 22, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      - run: npm test

  packages:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      TOOLS: /tmp/proofmark-tools
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - run: .ci/install-tools "$TOOLS" publishing
      - name: Publish to a local registry, and install from it, from a tarball and from git
        run: node scripts/test.mjs --config vitest.real.config.ts publish-registry publish-install
      - name: Lint and types
        run: |
          node_modules/.bin/biome ci --error-on-warnings .
          node_modules/.bin/knip
          node_modules/.bin/tsc --noEmit
