#!/bin/sh
# Installs Firefox's driver, which Debian does not package, as DIR/bin/geckodriver unless it is on PATH.
set -eu
directory=$(realpath -m "$1")

if command -v geckodriver >/dev/null || [ -x "$directory/bin/geckodriver" ]; then
    exit 0
elif command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$directory" --channel conda-forge geckodriver
elif command -v cargo >/dev/null; then
    cargo install --quiet --locked --root "$directory" geckodriver
else
    echo "setup: put geckodriver on PATH, or install micromamba or cargo, which can fetch it" >&2
    exit 1
fi
