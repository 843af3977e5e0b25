#include "model/metrics.h"

#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

Playback playback_start(const Suite *suite) {
    return (Playback){.suite = suite,
                      .covered = NEW_ARRAY(bool, suite->requirement_count),
                      .class_started = NEW_ARRAY(bool, suite->class_count),
                      .paid = NEW_ARRAY(bool, suite->shared_count)};
}

static int64_t unpaid_needs(const Playback *playback, IdSet needs) {
    int64_t cost = 0;
    for (uint32_t i = 0; i < needs.count; i++) {
        assert(needs.ids[i] < playback->suite->shared_count);
        cost += playback->paid[needs.ids[i]] ? 0 : playback->suite->shared[needs.ids[i]].cost_ns;
    }
    return cost;
}

int64_t playback_cost_of(const Playback *playback, uint32_t test) {
    const Suite *suite = playback->suite;
    assert(test < suite->test_count);
    int64_t cost = suite->tests[test].cost_ns + unpaid_needs(playback, suite->tests[test].needs);
    for (uint32_t at = suite->tests[test].class_index; at != NO_CLASS && !playback->class_started[at];
         at = suite->classes[at].parent)
        cost += suite->classes[at].setup_ns;
    return cost;
}

static void cover(Playback *playback, IdSet covers) {
    uint32_t gained = 0;
    for (uint32_t i = 0; i < covers.count; i++) {
        gained += !playback->covered[covers.ids[i]];
        playback->covered[covers.ids[i]] = true;
    }
    playback->covered_count += gained;
}

static void run(Playback *playback, uint32_t test, bool covering) {
    const Suite *suite = playback->suite;
    playback->elapsed_ns += playback_cost_of(playback, test);
    IdSet needs = suite->tests[test].needs;
    playback->shared_ns += unpaid_needs(playback, needs);
    for (uint32_t i = 0; i < needs.count; i++)
        playback->paid[needs.ids[i]] = true;
    for (uint32_t at = suite->tests[test].class_index; at != NO_CLASS && !playback->class_started[at];
         at = suite->classes[at].parent) {
        playback->class_started[at] = true;
        if (covering)
            cover(playback, suite->classes[at].covers);
    }
    if (covering)
        cover(playback, suite->tests[test].covers);
}

void playback_run(Playback *playback, uint32_t test) {
    run(playback, test, true);
}

void playback_pay(Playback *playback, uint32_t test) {
    run(playback, test, false);
}

int64_t playback_cost_of_all(const Playback *playback, const uint32_t *tests, uint32_t count) {
    if (count == 1)
        return playback_cost_of(playback, tests[0]);
    const Suite *suite = playback->suite;
    Playback trial = playback_start(suite);
    memcpy(trial.class_started, playback->class_started, suite->class_count * sizeof(bool));
    memcpy(trial.paid, playback->paid, suite->shared_count * sizeof(bool));
    for (uint32_t i = 0; i < count; i++)
        playback_pay(&trial, tests[i]);
    playback_release(&trial);
    return trial.elapsed_ns;
}

void playback_release(Playback *playback) {
    free(playback->covered);
    free(playback->class_started);
    free(playback->paid);
    playback->covered = playback->class_started = playback->paid = NULL;
}

int64_t suite_shared_cost(const Suite *suite) {
    int64_t cost = 0;
    for (uint32_t i = 0; i < suite->shared_count; i++)
        cost += suite->shared[i].cost_ns;
    return cost;
}

int64_t suite_total_cost(const Suite *suite) {
    int64_t cost = suite_shared_cost(suite);
    for (uint32_t i = 0; i < suite->test_count; i++)
        cost += suite->tests[i].cost_ns;
    for (uint32_t i = 0; i < suite->class_count; i++)
        cost += suite->classes[i].setup_ns;
    return cost;
}

Price selection_price(const Suite *suite, const uint32_t *tests, uint32_t count) {
    Playback playback = playback_start(suite);
    for (uint32_t i = 0; i < count; i++)
        playback_pay(&playback, tests[i]);
    playback_release(&playback);
    return (Price){playback.elapsed_ns, playback.shared_ns};
}

int64_t selection_cost(const Suite *suite, const uint32_t *tests, uint32_t count) {
    return selection_price(suite, tests, count).time_ns;
}

int64_t suite_forced_cost(const Suite *suite) {
    bool *whole = NEW_ARRAY(bool, suite->class_count);
    for (uint32_t i = 0; i < suite->test_count; i++)
        if (suite->tests[i].keep != KEEP_NOT_FORCED && suite_ordered_class(suite, i) != NO_CLASS)
            whole[suite_ordered_class(suite, i)] = true;
    Playback playback = playback_start(suite);
    for (uint32_t i = 0; i < suite->test_count; i++) {
        uint32_t ordered = suite_ordered_class(suite, i);
        if (suite->tests[i].keep != KEEP_NOT_FORCED || (ordered != NO_CLASS && whole[ordered]))
            playback_pay(&playback, i);
    }
    playback_release(&playback);
    free(whole);
    return playback.elapsed_ns;
}

uint32_t selection_coverage(const Suite *suite, const uint32_t *tests, uint32_t count) {
    Playback playback = playback_start(suite);
    for (uint32_t i = 0; i < count; i++)
        playback_run(&playback, tests[i]);
    playback_release(&playback);
    return playback.covered_count;
}

double selection_rffs(const Suite *suite, uint32_t count) {
    return suite->test_count ? (double)(suite->test_count - count) / suite->test_count : 0;
}

double selection_rfft(const Suite *suite, const uint32_t *tests, uint32_t count) {
    int64_t total = suite_total_cost(suite);
    return total ? (double)(total - selection_cost(suite, tests, count)) / (double)total : 0;
}

double order_ce(const Suite *suite, const uint32_t *tests, uint32_t count) {
    if (suite->requirement_count == 0)
        return 1;
    Playback playback = playback_start(suite);
    __int128 area = 0;
    for (uint32_t i = 0; i < count; i++) {
        area += (__int128)playback_cost_of(&playback, tests[i]) * playback.covered_count;
        playback_run(&playback, tests[i]);
    }
    playback_release(&playback);
    if (playback.elapsed_ns == 0)
        return (double)playback.covered_count / suite->requirement_count;
    return (double)area / (double)((__int128)playback.elapsed_ns * suite->requirement_count);
}

/* Each class takes a block of places inside its parent's when its first test is placed. */
typedef struct {
    const Suite *suite;
    uint32_t *sizes;     /* by class: its tests in the list; 0 once it has its block */
    uint32_t *next_free; /* by class */
    uint32_t next_free_outside;
} Blocks;

static uint32_t take_places(Blocks *blocks, uint32_t class_index, uint32_t wanted) {
    uint32_t *next = &blocks->next_free_outside;
    if (class_index != NO_CLASS) {
        next = &blocks->next_free[class_index];
        if (blocks->sizes[class_index])
            *next =
                take_places(blocks, blocks->suite->classes[class_index].parent, blocks->sizes[class_index]);
        blocks->sizes[class_index] = 0;
    }
    *next += wanted;
    return *next - wanted;
}

static void restore_declared_orders(const Suite *suite, uint32_t *tests, uint32_t count) {
    for (uint32_t start = 0, end; start < count; start = end) {
        uint32_t ordered = suite_ordered_class(suite, tests[start]);
        end = start + 1;
        while (ordered != NO_CLASS && end < count && suite_ordered_class(suite, tests[end]) == ordered)
            end++;
        ids_sort_unique(tests + start, end - start);
    }
}

static uint32_t *regrouped(const Suite *suite, const uint32_t *tests, uint32_t count) {
    Blocks blocks = {suite, NEW_ARRAY(uint32_t, suite->class_count), NEW_ARRAY(uint32_t, suite->class_count),
                     0};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t at = suite->tests[tests[i]].class_index; at != NO_CLASS; at = suite->classes[at].parent)
            blocks.sizes[at]++;
    uint32_t *order = NEW_ARRAY(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        order[take_places(&blocks, suite->tests[tests[i]].class_index, 1)] = tests[i];
    free(blocks.sizes);
    free(blocks.next_free);
    restore_declared_orders(suite, order, count);
    return order;
}

void order_regroup(const Suite *suite, uint32_t *tests, uint32_t count) {
    uint32_t *order = regrouped(suite, tests, count);
    if (count)
        memcpy(tests, order, count * sizeof *tests);
    free(order);
}

double order_ce_as_run(const Suite *suite, const uint32_t *tests, uint32_t count) {
    uint32_t *order = regrouped(suite, tests, count);
    double ce = order_ce(suite, order, count);
    free(order);
    return ce;
}

void order_group_contexts(const Suite *suite, uint32_t *tests, uint32_t count) {
    uint32_t *contexts = suite_class_contexts(suite), *order = NEW_ARRAY(uint32_t, count), placed = 0;
    IdList *users = NEW_ARRAY(IdList, suite->shared_count);
    for (uint32_t i = 0; i < count; i++)
        if (contexts[suite_outermost_class(suite, tests[i])] != NO_CONTEXT)
            id_list_push(&users[contexts[suite_outermost_class(suite, tests[i])]], tests[i]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t context = contexts[suite_outermost_class(suite, tests[i])];
        if (context == NO_CONTEXT) {
            order[placed++] = tests[i];
            continue;
        }
        for (size_t k = 0; k < users[context].count; k++)
            order[placed++] = users[context].ids[k];
        id_list_release(&users[context]);
    }
    assert(placed == count);
    for (uint32_t i = 0; i < count; i++)
        tests[i] = order[i];
    free(users);
    free(order);
    free(contexts);
}

uint32_t *order_original(const Suite *suite) {
    uint32_t *order = NEW_ARRAY(uint32_t, suite->test_count);
    for (uint32_t i = 0; i < suite->test_count; i++)
        order[i] = i;
    return order;
}
