#include "solve/common/supersets.h"

#include "support/memory.h"

#include <stdlib.h>

/* A place in one member's list of holders. A superset is in all of these lists. */
struct Probe {
    const uint32_t *at, *end;
    uint32_t member;
};

Side side_of(const Incidence *lines) {
    Side side = {lines, NEW_ARRAY(uint32_t, lines->count)};
    for (uint32_t line = 0; line < lines->count; line++)
        side.sizes[line] = incidence_list(lines, line).count;
    return side;
}

static void swap_probes(Probe *a, Probe *b) {
    Probe first = *a;
    *a = *b;
    *b = first;
}

void supersets_begin(SupersetSearch *search, const Side *side, const Side *other, uint32_t line) {
    IdSet members = incidence_list(side->lines, line);
    RESERVE(search->probes, search->capacity, side->sizes[line]);
    Probe *probes = search->probes;
    uint32_t count = 0, rarest = UINT32_MAX;
    for (uint32_t i = 0; count < side->sizes[line]; i++) {
        uint32_t member = members.ids[i], holders = other->sizes[member];
        if (holders == 0)
            continue;
        probes[count++] = (Probe){.member = member};
        if (holders < rarest) {
            rarest = holders;
            swap_probes(&probes[0], &probes[count - 1]);
        }
        if (holders == 1)
            break;
    }
    search->side = side;
    search->other = other;
    search->line = line;
    search->next = rarest == 1 ? UINT32_MAX : 0;
    search->probe_count = count;
    search->witnesses = witness_bit(probes[0].member);
}

/* Gallops to the first holder at or after `target`, and returns it, or UINT32_MAX. */
static uint32_t seek(const SupersetSearch *search, Probe *probe, uint32_t target) {
    if (!probe->at) {
        IdSet holders = incidence_list(search->other->lines, probe->member);
        probe->at = holders.ids;
        probe->end = holders.ids + holders.count;
    }
    size_t left = (size_t)(probe->end - probe->at), low = 0, high = 0;
    for (; high < left && probe->at[high] < target; high = 2 * high + 1)
        low = high + 1;
    for (high = high < left ? high : left; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (probe->at[middle] < target)
            low = middle + 1;
        else
            high = middle;
    }
    probe->at += low;
    return low < left ? *probe->at : UINT32_MAX;
}

/* Whether every other member has `candidate` among its holders. If one has not, the search skips to that
 * member's next holder, and asks it earlier from now on. */
static bool holds_the_rest(SupersetSearch *search, uint32_t candidate) {
    for (uint32_t i = 1; i < search->probe_count; i++) {
        uint32_t holder = seek(search, &search->probes[i], candidate);
        if (holder != candidate) {
            search->next = holder;
            search->witnesses |= witness_bit(search->probes[i].member);
            swap_probes(&search->probes[i], &search->probes[(i + 1) / 2]);
            return false;
        }
    }
    return true;
}

bool supersets_next(SupersetSearch *search, uint32_t *superset) {
    while (search->next != UINT32_MAX) {
        uint32_t candidate = seek(search, &search->probes[0], search->next);
        if (candidate == UINT32_MAX)
            break;
        search->next = candidate + 1;
        if (candidate != search->line && search->side->sizes[candidate] > 0 &&
            holds_the_rest(search, candidate)) {
            *superset = candidate;
            return true;
        }
    }
    return false;
}

void supersets_release(SupersetSearch *search) {
    free(search->probes);
    *search = (SupersetSearch){0};
}
