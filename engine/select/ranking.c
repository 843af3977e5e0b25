#include "select/ranking.h"

#include "model/metrics.h"
#include "os/os.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    uint32_t test;
    bool leads;   /* whatever it costs */
    double value; /* its chance of being the first to fail, up to a factor */
    double rank;  /* highest first */
} Candidate;

typedef struct {
    const Suite *suite;
    const Decision *decisions;
    Candidate *candidates;
    uint32_t count;
} Ranking;

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (a->leads != b->leads)
        return a->leads ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank > b->rank ? -1 : 1;
    return a->test < b->test ? -1 : a->test > b->test;
}

/* It is new, was edited, or failed last time. */
static bool is_suspect(const Decision *decision) {
    for (const Prospect *at = decision->prospects; at < decision->prospects + decision->prospect_count; at++)
        if (at->change == NO_CAUSE && at->chance >= 1)
            return true;
    return false;
}

static void sort_candidates(Ranking *ranking) {
    qsort(ranking->candidates, ranking->count, sizeof *ranking->candidates, compare_candidates);
}

/* With `witnesses`, each further test of one change is worth less, so that every change gets its turn. */
static void rank_by_value(Ranking *ranking, uint32_t *witnesses) {
    for (Candidate *candidate = ranking->candidates; candidate < ranking->candidates + ranking->count;
         candidate++) {
        const Decision *decision = &ranking->decisions[candidate->test];
        candidate->value = 0;
        for (const Prospect *at = decision->prospects; at < decision->prospects + decision->prospect_count;
             at++)
            candidate->value +=
                at->chance / (witnesses && at->change != NO_CAUSE ? ++witnesses[at->change] : 1);
        candidate->rank = candidate->value / (double)(ranking->suite->tests[candidate->test].cost_ns + 1);
    }
    sort_candidates(ranking);
}

/* Replaces the list with the test, or with all that must run if it does. */
static void list_unit(const Ranking *ranking, uint32_t test, IdList *unit) {
    uint32_t ordered = suite_ordered_class(ranking->suite, test);
    unit->count = 0;
    if (ordered == NO_CLASS)
        id_list_push(unit, test);
    for (uint32_t i = 0; ordered != NO_CLASS && i < ranking->count; i++)
        if (suite_ordered_class(ranking->suite, ranking->candidates[i].test) == ordered)
            id_list_push(unit, ranking->candidates[i].test);
}

static bool fits(const Playback *playback, const IdList *unit, int64_t budget_ns) {
    return playback_cost_of_all(playback, unit->ids, (uint32_t)unit->count) <=
           budget_ns - playback->elapsed_ns;
}

static void cut_to_budget(Ranking *ranking, int64_t budget_ns) {
    bool *taken = NEW_ARRAY(bool, ranking->suite->test_count);
    Playback playback = playback_start(ranking->suite);
    IdList unit = {0};
    for (int forced = 1; forced >= 0; forced--) {
        for (uint32_t i = 0; i < ranking->count; i++) {
            uint32_t test = ranking->candidates[i].test;
            if (taken[test] || ranking->decisions[test].forced != forced)
                continue;
            list_unit(ranking, test, &unit);
            if (!forced && !fits(&playback, &unit, budget_ns))
                continue;
            for (size_t j = 0; j < unit.count; j++) {
                taken[unit.ids[j]] = true;
                playback_run(&playback, unit.ids[j]);
            }
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ranking->count; i++)
        if (taken[ranking->candidates[i].test])
            ranking->candidates[kept++] = ranking->candidates[i];
    ranking->count = kept;
    id_list_release(&unit);
    playback_release(&playback);
    free(taken);
}

static int compare_by_class(const void *left, const void *right, void *context) {
    const Candidate *a = left, *b = right;
    const Candidate *class_of = context;
    int order = compare_candidates(&class_of[a->test], &class_of[b->test]);
    return order ? order : compare_candidates(a, b);
}

/* A class runs as a whole, so classes go by their own value for their time. */
static void sort_by_class(Ranking *ranking) {
    const Suite *suite = ranking->suite;
    Candidate *classes = NEW_ARRAY(Candidate, suite->class_count),
              *class_of = NEW_ARRAY(Candidate, suite->test_count);
    double *costs = NEW_ARRAY(double, suite->class_count);
    Playback playback = playback_start(suite);
    for (const Candidate *at = ranking->candidates; at < ranking->candidates + ranking->count; at++) {
        uint32_t outermost = suite_outermost_class(suite, at->test);
        classes[outermost].leads |= at->leads;
        classes[outermost].value += at->value;
        costs[outermost] += (double)playback_cost_of(&playback, at->test);
        classes[outermost].rank = classes[outermost].value / (costs[outermost] + 1);
        playback_run(&playback, at->test);
    }
    for (uint32_t test = 0; test < suite->test_count; test++)
        class_of[test] = classes[suite_outermost_class(suite, test)];
    os_sort(ranking->candidates, ranking->count, sizeof *ranking->candidates, compare_by_class, class_of);
    playback_release(&playback);
    free(class_of);
    free(costs);
    free(classes);
}

/* Classes with tests that share state trade their places so as to run in the recorded order, as do all tests
 * inside them. */
static void restore_recorded_order(const Suite *suite, const Decision *decisions, uint32_t *tests,
                                   uint32_t count) {
    bool *is_bound = NEW_ARRAY(bool, suite->class_count);
    for (uint32_t i = 0; i < count; i++)
        is_bound[suite_outermost_class(suite, tests[i])] |= decisions[tests[i]].in_order;
    IdList bound = {0};
    for (uint32_t i = 0; i < count; i++)
        if (is_bound[suite_outermost_class(suite, tests[i])])
            id_list_push(&bound, tests[i]);
    IdSet sorted = id_list_take_set(&bound);
    for (uint32_t i = 0, next = 0; i < count; i++)
        if (is_bound[suite_outermost_class(suite, tests[i])])
            tests[i] = sorted.ids[next++];
    order_regroup(suite, tests, count);
    id_set_release(&sorted);
    id_list_release(&bound);
    free(is_bound);
}

uint32_t *rank_tests(const Suite *suite, const Decision *decisions, size_t cause_count, int64_t budget_ns,
                     uint32_t *count) {
    Ranking ranking = {suite, decisions, NEW_ARRAY(Candidate, suite->test_count), 0};
    for (uint32_t test = 0; test < suite->test_count; test++)
        if (decisions[test].because)
            ranking.candidates[ranking.count++] = (Candidate){test, .leads = is_suspect(&decisions[test])};
    uint32_t *witnesses = NEW_ARRAY(uint32_t, cause_count);
    rank_by_value(&ranking, NULL);
    rank_by_value(&ranking, witnesses);
    free(witnesses);
    if (budget_ns < INT64_MAX)
        cut_to_budget(&ranking, budget_ns);
    sort_by_class(&ranking);
    uint32_t *tests = NEW_ARRAY(uint32_t, ranking.count);
    for (uint32_t i = 0; i < ranking.count; i++)
        tests[i] = ranking.candidates[i].test;
    order_regroup(suite, tests, ranking.count);
    order_group_contexts(suite, tests, ranking.count);
    restore_recorded_order(suite, decisions, tests, ranking.count);
    free(ranking.candidates);
    *count = ranking.count;
    return tests;
}
