# While changesets are waiting, this keeps a pull request open that versions them. Merging that one publishes.
name: Release

on:
  push:
    branches: [main]

permissions: {}

concurrency: release

jobs:
  version:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
      pull-requests: write
    outputs:
      waiting: ${{ steps.changesets.outputs.hasChangesets }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npx -y "$(node -p 'require("./package.json").packageManager')" install --frozen-lockfile
      - id: changesets
        uses: changesets/action@v1
        with:
          version: npm run version
          commit: Version the packages
          title: Version the packages
          commitMode: github-api
        env:
          GITHUB_TOKEN: ${{ github.token }}

  pack:
    needs: version
    if: needs.version.outputs.waiting == 'false'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm test
      - run: node scripts/pack.mjs "$RUNNER_TEMP/tarballs"
      - uses: actions/upload-artifact@v4
        with:
          name: tarballs
          path: ${{ runner.temp }}/tarballs
          if-no-files-found: error

  # The only job that can publish. It installs nothing, so no dependency's code runs beside its tokens.
  publish:
    needs: pack
    runs-on: ubuntu-latest
    timeout-minutes: 15
    environment: npm
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: npm
        run: echo "registry=$(npm config get registry)" >> "$GITHUB_OUTPUT"
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
          registry-url: ${{ steps.npm.outputs.registry }}
      - uses: actions/download-artifact@v5
        with:
          name: tarballs
          path: ${{ runner.temp }}/tarballs
      - run: node scripts/publish.mjs "$RUNNER_TEMP/tarballs" --registry "$REGISTRY" --provenance
        env:
          REGISTRY: ${{ steps.npm.outputs.registry }}
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}

  # Workflows pin the Action, and installs from git pin the source, by this tag.
  tag:
    needs: publish
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: |
          tag="v$(jq -r .version apps/cli/package.json)"
          gh release view "$tag" > /dev/null || gh release create "$tag" --target "$GITHUB_SHA" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
