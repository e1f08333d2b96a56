name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0
  CARGO_TARGET_DIR: target
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-26]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  archive:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # Linking against an old glibc gives the executable that runs on the most systems.
          - { os: ubuntu-24.04, container: "ubuntu:22.04", target: x86_64-unknown-linux-gnu, executable: microrogue }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, executable: microrogue.exe }
          - { os: macos-26, target: aarch64-apple-darwin, executable: microrogue }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - name: Install the tools that the container lacks
        if: matrix.container
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ca-certificates curl git python-is-python3
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/packages
      - run: cargo build --locked --profile dist
      - run: python scripts/package ${{ matrix.target }} target/dist/${{ matrix.executable }} archives
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives/*

  release:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
