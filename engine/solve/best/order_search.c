#include "solve/best/order_search.h"

#include "model/metrics.h"
#include "solve/best/arrange.h"
#include "solve/best/exact_order.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { STALE_PASSES = 4, MOST_KICKS_PER_BLOCK = 256, STALE_SHAKES = 100, FEW_TESTS = 24 };
static const uint64_t SEARCH_WORK = 1500000000, SEARCH_WORK_PER_ENTRY = 60;
static const uint64_t LIKELY_PROOF_WORK = 5000000000, UNLIKELY_PROOF_WORK = 400000000;

typedef struct {
    const Lineup *lineup;
    uint32_t *order, *trial;
    Waiting first_waiting, waiting;
    Effort *effort;
} Search;

static bool may_go_on(Search *search) {
    effort_report(search->effort, "searching: requirements are covered %.2f%% sooner",
                  100 * (1 - (double)search->waiting / (double)search->first_waiting));
    return search->waiting > 0 && !effort_spent(search->effort);
}

/* Takes the trial order unless it is worse. True if it is better. */
static bool judge_trial(Search *search) {
    Waiting waiting = lineup_waiting(search->lineup, search->trial), before = search->waiting;
    size_t size = search->lineup->count * sizeof(uint32_t);
    if (waiting <= before) {
        search->waiting = waiting;
        memcpy(search->order, search->trial, size);
    } else {
        memcpy(search->trial, search->order, size);
    }
    return waiting < before;
}

static void search_with_ever_more_kicks(Search *search) {
    for (uint32_t kicks = 0, stale = 0; stale < STALE_PASSES && may_go_on(search);) {
        arrange(search->lineup, search->trial, ARRANGE_BY_SEARCH, kicks, search->effort);
        stale = judge_trial(search) ? 0 : stale + 1;
        kicks = kicks < MOST_KICKS_PER_BLOCK ? 2 * kicks + 1 : kicks;
    }
}

/* Its groups follow it at the next pass. */
static void advance_a_random_test(Search *search) {
    const Lineup *lineup = search->lineup;
    uint32_t *trial = search->trial;
    uint32_t from = effort_random(search->effort, lineup->count), group = lineup->parents[trial[from]];
    while (from > 0 && lineup_is_fixed(lineup, group) && lineup->parents[trial[from - 1]] == group)
        from--;
    uint32_t to = effort_random(search->effort, from + 1), test = trial[from];
    memmove(trial + to + 1, trial + to, (from - to) * sizeof *trial);
    trial[to] = test;
}

/* A pass moves a class as it is, and leaves each set-up with the test that pays it. This finds the moves that
 * gain only once the class is rearranged, or another test pays. */
static void shake(Search *search, uint32_t patience) {
    for (uint32_t stale = 0; stale < patience && may_go_on(search);) {
        advance_a_random_test(search);
        arrange(search->lineup, search->trial, ARRANGE_WITHIN_GROUPS, 0, search->effort);
        arrange(search->lineup, search->trial, ARRANGE_BY_SEARCH, 1, search->effort);
        stale = judge_trial(search) ? 0 : stale + 1;
    }
}

static void order_greedily(const Lineup *lineup, uint32_t *order, Effort *effort) {
    arrange(lineup, order, ARRANGE_EACH_ALONE, 0, effort);
    arrange(lineup, order, ARRANGE_GREEDILY, 0, effort);
}

static bool has_setup_time(const Suite *suite) {
    for (uint32_t i = 0; i < suite->class_count; i++)
        if (suite->classes[i].setup_ns > 0)
            return true;
    return false;
}

/* Greedy charges a whole set-up to one test. Where set-up dominates, whole classes are the better start even
 * for a flat order. */
static void consider_whole_classes(const Lineup *flat, uint32_t *order, Effort *effort) {
    Lineup grouped = lineup_of(flat->suite, flat->tests, flat->count, false);
    uint32_t *other = order_original(flat->suite);
    order_greedily(&grouped, other, effort);
    arrange(&grouped, other, ARRANGE_BY_SEARCH, 1, effort);
    lineup_release(&grouped);
    arrange(flat, other, ARRANGE_GROUPS_ONLY, 0, effort);
    if (lineup_waiting(flat, other) < lineup_waiting(flat, order))
        memcpy(order, other, flat->count * sizeof *order);
    free(other);
}

static bool try_to_prove(const Lineup *lineup, uint32_t *order, Effort *effort) {
    effort_set_default(effort,
                       effort->work + (lineup->count <= FEW_TESTS ? LIKELY_PROOF_WORK : UNLIKELY_PROOF_WORK));
    return lineup->count <= MOST_TESTS_TO_ORDER_EXACTLY && order_exactly(lineup, order, effort);
}

bool order_search(const Lineup *lineup, uint32_t *order, Effort *effort) {
    effort_set_default(effort,
                       SEARCH_WORK + SEARCH_WORK_PER_ENTRY * lineup->table.rows.starts[lineup->count]);
    order_greedily(lineup, order, effort);
    if (lineup->flat && has_setup_time(lineup->suite))
        consider_whole_classes(lineup, order, effort);
    Waiting waiting = lineup_waiting(lineup, order);
    if (waiting == 0)
        return true;
    Search search = {lineup, order, NEW_ARRAY(uint32_t, lineup->count), waiting, waiting, effort};
    memcpy(search.trial, order, lineup->count * sizeof *order);
    search_with_ever_more_kicks(&search);
    shake(&search, lineup->count < FEW_TESTS ? 4 * lineup->count : STALE_SHAKES);
    bool proved = try_to_prove(lineup, order, effort);
    if (!proved && effort->deadline_ns)
        shake(&search, UINT32_MAX);
    free(search.trial);
    return proved;
}
