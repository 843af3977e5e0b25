#!/bin/sh
# Usage: dist.sh BUILD NAME. Packs BUILD/NAME.tar.gz: an installed tree with the engine's libraries in it.
set -eu
build=$1 name=$2
root=$build/portable/$name

# Copies the licence of the package that a file came from.
add_licence() {
    package=$(dpkg-query --search "*/$1" 2>/dev/null | sed -n '1s/:.*//p')
    if [ -n "$package" ] && [ -e "/usr/share/doc/$package/copyright" ]; then
        install -D -m 644 "/usr/share/doc/$package/copyright" "$root/share/doc/coppice/licenses/$package"
    else
        echo "dist: no licence text found for $1; add it before you publish the archive" >&2
    fi
}

rm -rf "$root"
tools/install.sh install "$build" "$root"
install -m 755 "$build/portable/coppice" "$root/bin/coppice"
strip --strip-debug "$root/bin/coppice" "$root/lib/coppice/libcoppice.so"

# The C library stays the system's.
ldd "$build/coppice" | awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|pthread|rt)\.so/ { print $1, $3 }' |
    while read -r library path; do
        install -m 644 "$path" "$root/lib/coppice/$library"
        add_licence "$library"
    done
add_licence uthash.h
add_licence xxhash.h
[ ! -e /usr/share/common-licenses/LGPL-2.1 ] ||
    install -D -m 644 /usr/share/common-licenses/LGPL-2.1 "$root/share/doc/coppice/licenses/LGPL-2.1"

tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner \
    --file "$build/$name.tar.gz" --directory "$build/portable" "$name"
echo "Wrote $build/$name.tar.gz"
