#!/bin/sh
# Usage: unpack.sh ARCH DIRECTORY PACKAGE... Unpacks Debian's packages for a processor, with all that they
# depend on, into DIRECTORY. It keeps package lists of its own, so it needs no root and installs nothing.
set -eu
arch=$1 root=$(realpath -m "$2")
shift 2
state=$(dirname "$root")/apt-$arch

apt_get() {
    apt-get -qq -o "APT::Architecture=$arch" -o "APT::Architectures=$arch" -o "Dir::State=$state" \
        -o "Dir::State::status=$state/status" -o "Dir::Cache=$state" -o Debug::NoLocking=true \
        -o "APT::Sandbox::User=$(id -un)" "$@"
}

rm -rf "$root" "$state/archives"
mkdir -p "$root" "$state/lists/partial" "$state/archives/partial"
touch "$state/status"
apt_get update
apt_get install --download-only --no-install-recommends "$@"
for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done
# A link such as the JDK's to /etc must stay inside the tree.
find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfn "$root$(readlink "$link")" "$link"
done
