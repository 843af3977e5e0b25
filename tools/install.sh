#!/bin/sh
# Usage: install.sh install|uninstall BUILD AGENT ROOT. `make install` and `make uninstall` call it.
set -eu
action=$1 build=$2 agent=$3 root=$4

# Each action puts a file at DESTINATION, or takes it away: MODE DESTINATION COMMAND-THAT-PRINTS-IT...
install_file() {
    mode=$1 destination=$root/$2
    shift 2
    "$@" >"$build/install.part"
    # `install` unlinks the old file first, so a JVM that has the old agent mapped is not disturbed.
    mkdir -p "$(dirname "$destination")"
    install -m "$mode" "$build/install.part" "$destination"
    rm "$build/install.part"
}

uninstall_file() {
    rm -f "$root/$2"
}

place=${action}_file
$place 755 bin/coppice cat "$build/coppice"
$place 755 "lib/coppice/$agent" cat "$build/$agent"
$place 644 share/man/man1/coppice.1 "$build/coppice" manual
$place 644 share/bash-completion/completions/coppice "$build/coppice" completion bash
$place 644 share/zsh/site-functions/_coppice "$build/coppice" completion zsh
$place 644 share/fish/vendor_completions.d/coppice.fish "$build/coppice" completion fish
for page in LICENSE NOTICE README.md docs/*.md; do
    [ ! -e "$page" ] || $place 644 "share/doc/coppice/$page" cat "$page"
done

if [ "$action" = uninstall ]; then
    for directory in lib/coppice share/doc/coppice/docs share/doc/coppice; do
        [ ! -d "$root/$directory" ] || [ -n "$(ls -A "$root/$directory")" ] || rmdir "$root/$directory"
    done
fi
