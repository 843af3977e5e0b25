#!/usr/bin/env bash
# A nightly job: record the tests, compare with the last nights, refresh the plan, write the report, prune.
set -euo pipefail
shopt -s nullglob

usage() {
    cat >&2 <<'USAGE'
usage: nightly.sh all -- CMD...         record the test command, then review
       nightly.sh shard K/N -- CMD...   record one of N shards into NIGHTLY_DIR/tonight
       nightly.sh review                review what is in NIGHTLY_DIR/tonight

NIGHTLY_DIR     what lasts from night to night (default: .coppice-nightly)
NIGHTLY_KEEP    how many nights to keep and compare with (default: 7)
NIGHTLY_DIFF    further options for coppice diff, such as '--fail-on failed --slower-ms 500'
NIGHTLY_REDUCE  further options for coppice reduce, such as '--criterion method'
COPPICE         the program (default: coppice)
USAGE
    exit 2
}

coppice=${COPPICE:-coppice}
state=${NIGHTLY_DIR:-.coppice-nightly}
keep=${NIGHTLY_KEEP:-7}
read -ra diff_options <<<"${NIGHTLY_DIFF:-}"
read -ra reduce_options <<<"${NIGHTLY_REDUCE:-}"
if ! [[ $keep =~ ^[1-9][0-9]?$ ]] || ((keep > 60)); then
    echo "nightly.sh: NIGHTLY_KEEP must be from 1 to 60, not '$keep'" >&2
    exit 2
fi

# The worst status so far. A failing step does not stop the later ones: a bad night needs its report most.
status=0
attempt() {
    local result=0
    "$@" || result=$?
    if ((result > status)); then status=$result; fi
}

start_tonight() {
    mkdir -p "$state"
    rm -rf "$state/tonight"
}

record_shard() {
    local shard=$1
    shift
    # On the first night the plan names no test, so all of them run, spread by class.
    [ -e "$state/shards.plan" ] || echo '# coppice plan 1' >"$state/shards.plan"
    attempt "$coppice" run "$state/shards.plan" --shard "$shard" --record "$state/tonight" -- "$@"
}

compare() {
    if [ $# -lt 2 ]; then
        echo "This is the first night, so there is nothing to compare with." | tee "$state/summary.md"
        return
    fi
    local options=("${diff_options[@]}")
    if [ -e "$state/fast.plan" ]; then options+=(--plan "$state/fast.plan"); fi
    attempt "$coppice" diff "$@" "${options[@]}" --summary "$state/summary.md"
}

review() {
    rm -f "$state/summary.md" "$state/report.html"
    # A night that recorded no test must not become part of the baseline.
    if ! "$coppice" show "$state/tonight" >/dev/null; then
        echo "Nothing was recorded tonight." | tee "$state/summary.md" >&2
        exit 2
    fi
    local tonight
    tonight=$state/nights/$(date -u +%Y-%m-%dT%H-%M-%S.%3N)
    mkdir -p "$state/nights"
    mv -T "$state/tonight" "$tonight"
    local nights=("$state"/nights/*/)
    nights=("${nights[@]%/}")

    compare "${nights[@]}"
    attempt "$coppice" reduce "$tonight" "${reduce_options[@]}" -o "$state/fast.plan" >/dev/null
    attempt "$coppice" prioritize "$tonight" --algorithm original -o "$state/shards.plan" >/dev/null
    attempt "$coppice" report "${nights[@]}" "${diff_options[@]}" --plan "$state/fast.plan" \
        -o "$state/report.html"
    if ((${#nights[@]} > keep)); then rm -rf "${nights[@]:0:${#nights[@]}-keep}"; fi
}

case ${1:-} in
all)
    if [ $# -lt 3 ] || [ "$2" != -- ]; then usage; fi
    start_tonight
    attempt "$coppice" record -o "$state/tonight" "${@:2}"
    review
    ;;
shard)
    if [ $# -lt 4 ] || [ "$3" != -- ]; then usage; fi
    start_tonight
    record_shard "$2" "${@:4}"
    ;;
review)
    [ $# -eq 1 ] || usage
    review
    ;;
*) usage ;;
esac
exit "$status"
