# Makes a release of a tag such as v2.0.0, with the workbench and a program for each system.
# It has been linted, but never run. The programs are not signed.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      matrix:
        include:
          # An older system's program runs on newer ones.
          - { name: linux, os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { name: macos, os: macos-latest, target: aarch64-apple-darwin }
          - { name: windows, os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      FOLDER: turnodds-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v6
      - name: Build
        run: |
          rustup update --no-self-update stable
          rustup default stable
          rustup target add "$TARGET"
          cargo install --locked --path . --target "$TARGET" --root installed
      - name: See that it is this version, and that its engines agree
        run: |
          test "$(installed/bin/turnodds --version)" = "turnodds ${GITHUB_REF_NAME#v}"
          installed/bin/turnodds report --out tried
      - name: Pack it with its licences
        run: |
          mkdir "$FOLDER" packed
          cp installed/bin/* LICENSE-* NOTICE.md README.md "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "packed/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: packed/*

  release:
    needs: program
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          path: packed
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release create "$GITHUB_REF_NAME" packed/* workbench/turnodds.html --verify-tag \
            --notes 'For the workbench, download turnodds.html and double-click it. The archives hold the command line.'
