#!/bin/sh
# Usage: dist.sh BUILD PLATFORM NAME. Packs BUILD/dist/NAME.tar.gz: an installed tree with PLATFORM's binaries.
set -eu
build=$1 platform=$2 name=$3
built=$build/cross/$platform
root=$built/$name
debian=$build/cross/debian/$(echo "$platform" | cut -d- -f2)
licences=$root/share/doc/coppice/licenses

# This machine's own program writes the man page and the completions.
rm -rf "$root"
tools/install.sh install "$build" libcoppice.so "$root"
install -m 755 "$built/coppice" "$root/bin"
install -m 755 "$built/libcoppice.so" "$built/libcsv.so.3" "$root/lib/coppice"

for package in libjansson libcsv libexpat1 libminizip zlib1g libxxhash uthash libffi; do
    install -D -m 644 "$debian/usr/share/doc/$package-dev/copyright" "$licences/$package"
done
install -m 644 /usr/share/common-licenses/LGPL-2.1 "$licences"
install -m 644 "$(dirname "$(realpath "$build/cross/zig/zig")")/LICENSE" "$licences/zig"

mkdir -p "$build/dist"
tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner \
    --file "$build/dist/$name.tar.gz" --directory "$built" "$name"
echo "Wrote $build/dist/$name.tar.gz"
