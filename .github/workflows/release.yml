# On a tag such as v0.2.0: a GitHub release with wlk for each system, and the playground on GitHub Pages.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        # The oldest Ubuntu at hand, since a binary runs only where the C library is at least as new as its own.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: bash .ci/release "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: target/dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

  playground:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95
      - run: bash .ci/playground
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/playground
      - id: deployment
        uses: actions/deploy-pages@v4
