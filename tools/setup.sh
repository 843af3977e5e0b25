#!/bin/sh
# Installs the Debian, Ubuntu or Homebrew packages that are missing. Arguments name further Debian packages.
set -eu

wanted="build-essential libjansson-dev libcsv-dev libexpat1-dev libminizip-dev zlib1g-dev libxxhash-dev
    uthash-dev libunwind-dev libffi-dev libcriterion-dev python3 python3-pytest python3-pytest-xdist
    python3-venv $*"
command -v javac >/dev/null || wanted="$wanted default-jdk-headless"
command -v mvn >/dev/null || wanted="$wanted maven"

if [ "$(uname -s)" = Darwin ]; then
    exec brew install --quiet make jansson libcsv minizip xxhash uthash criterion maven
fi
if ! command -v apt-get >/dev/null; then
    echo "setup: this is not Debian or Ubuntu; install the equivalents of: $wanted" >&2
    exit 1
fi

set --
for package in $wanted; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}
echo "Installing $*"
as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
