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
NIGHTLY_KEEP    how many nights to keep and compare with (default: 14)
NIGHTLY_ORDER   alternate, or usual to never reverse the tests (default: alternate)
NIGHTLY_ID      names this night, so that running it again replaces it (default: every run is a new night)
NIGHTLY_DIFF    further options for coppice diff, such as '--fail-on failed --slower-ms 500'
NIGHTLY_REDUCE  further options for coppice reduce, such as '--criterion method'
COPPICE         the program (default: coppice)
USAGE
    exit 2
}

coppice=${COPPICE:-coppice}
state=${NIGHTLY_DIR:-.coppice-nightly}
keep=${NIGHTLY_KEEP:-14}
orders=${NIGHTLY_ORDER:-alternate}
id=${NIGHTLY_ID:-}
read -ra diff_options <<<"${NIGHTLY_DIFF:-}"
read -ra reduce_options <<<"${NIGHTLY_REDUCE:-}"

refuse() {
    echo "nightly.sh: $1" >&2
    exit 2
}
if ! [[ $keep =~ ^[1-9][0-9]?$ ]] || ((keep > 60)); then
    refuse "NIGHTLY_KEEP must be from 1 to 60, not '$keep'"
fi
[[ $orders =~ ^(alternate|usual)$ ]] || refuse "NIGHTLY_ORDER is alternate or usual, not '$orders'"

# The worst status so far. A failing step does not stop the later ones: a bad night needs its report most.
status=0
attempt() {
    local result=0
    "$@" || result=$?
    if ((result > status)); then status=$result; fi
}

# What a night's directory says of itself in the file NAME: night_note DIRECTORY NAME
night_note() {
    if [ -e "$1/$2" ]; then cat "$1/$2"; fi
}

# Sets `nights` to those before tonight, oldest first, and `former_attempt` to a run of this night, if any.
list_nights() {
    nights=("$state"/nights/*/)
    nights=("${nights[@]%/}")
    former_attempt=
    local night
    for night in "${nights[@]}"; do
        if [ -n "$id" ] && [ "$(night_note "$night" id)" = "$id" ]; then former_attempt=$night; fi
    done
    if [ -z "$former_attempt" ]; then return; fi
    [ "$former_attempt" = "${nights[-1]}" ] || refuse "night $id cannot run again, since later nights have"
    unset 'nights[-1]'
}

start_tonight() {
    mkdir -p "$state"
    rm -rf "$state/tonight"
    list_nights
    order=usual
    if [ "$orders" = alternate ] && ((${#nights[@]} > 0)) &&
        [ "$(night_note "${nights[-1]}" order)" != reversed ]; then
        order=reversed
    fi
}

note_order() {
    if [ -d "$state/tonight" ]; then echo "$order" >"$state/tonight/order"; fi
}

record_shard() {
    local shard=$1
    shift
    # On the first night the plan names no test, so all of them run, spread by class.
    [ -e "$state/shards.plan" ] || echo '# coppice plan 1' >"$state/shards.plan"
    attempt "$coppice" run "$state/shards.plan" --shard "$shard" --record "$state/tonight" \
        --agent "order=$order" -- "$@"
    note_order
    if [ -d "$state/tonight" ]; then
        echo "${shard#*/} $order $(cksum <"$state/shards.plan")" >"$state/tonight/${shard%/*}.shard"
    fi
}

# Shards cover the suite only if all are there, and all split it by the same plan.
check_shards() {
    local notes=("$state"/tonight/*.shard) splits problem=
    if ((${#notes[@]} == 0)); then return; fi
    splits=$(sort -u "${notes[@]}")
    if [[ $splits == *$'\n'* ]]; then
        problem="The shards did not start from the same NIGHTLY_DIR, so some tests may not have run."
    elif [ "${splits%% *}" != "${#notes[@]}" ]; then
        problem="Only ${#notes[@]} of ${splits%% *} shards arrived."
    fi
    if [ -n "$problem" ]; then
        echo "$problem" | tee "$state/summary.md" >&2
        exit 2
    fi
}

# The plan that a night is judged by stays with it, for an attempt that replaces it.
take_back_former_attempt() {
    rm -f "$state/fast.plan"
    if [ -e "$former_attempt/judged.plan" ]; then mv "$former_attempt/judged.plan" "$state/fast.plan"; fi
    rm -rf "$former_attempt"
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
    check_shards
    list_nights
    if [ -n "$former_attempt" ]; then take_back_former_attempt; fi
    local tonight
    tonight=$state/nights/$(date -u +%Y-%m-%dT%H-%M-%S.%3N)
    mkdir -p "$state/nights"
    mv -T "$state/tonight" "$tonight"
    echo "$id" >"$tonight/id"
    if [ -e "$state/fast.plan" ]; then cp "$state/fast.plan" "$tonight/judged.plan"; fi
    nights+=("$tonight")

    compare "${nights[@]}"
    # A plan keeps the order of its recording, and the day's builds should run in the usual one.
    if [ "$(night_note "$tonight" order)" != reversed ] || [ ! -e "$state/fast.plan" ]; then
        attempt "$coppice" reduce "$tonight" "${reduce_options[@]}" -o "$state/fast.plan" >/dev/null
        attempt "$coppice" prioritize "$tonight" --algorithm original -o "$state/shards.plan" >/dev/null
    fi
    attempt "$coppice" report "${nights[@]}" "${diff_options[@]}" --plan "$state/fast.plan" \
        -o "$state/report.html"
    if ((${#nights[@]} > keep)); then rm -rf "${nights[@]:0:${#nights[@]}-keep}"; fi
}

case ${1:-} in
all)
    if [ $# -lt 3 ] || [ "$2" != -- ]; then usage; fi
    start_tonight
    attempt "$coppice" record -o "$state/tonight" --order "$order" "${@:2}"
    note_order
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
