#include "solve/best/lineup.h"

#include "solve/best/setups.h"
#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

static Table table_by_test(const Suite *suite, const uint32_t *tests, uint32_t count) {
    Units units = {.tests = {NEW_ARRAY(size_t, (size_t)count + 1), NEW_ARRAY(uint32_t, count), count},
                   .costs = NEW_ARRAY(int64_t, count),
                   .kept = NEW_ARRAY(bool, count),
                   .count = count};
    for (uint32_t i = 0; i < count; i++) {
        units.tests.starts[i + 1] = i + 1;
        units.tests.ids[i] = tests[i];
        units.costs[i] = suite->tests[tests[i]].cost_ns;
    }
    Table table = table_of(suite, &units, false);
    units_release(&units);
    return table;
}

static void link_groups(Lineup *lineup) {
    const Suite *suite = lineup->suite;
    uint32_t *sizes = NEW_ARRAY(uint32_t, suite->class_count);
    uint32_t *innermost = NEW_ARRAY(uint32_t, suite->class_count);
    for (uint32_t test = 0; test < lineup->count; test++)
        for (uint32_t at = lineup_test(lineup, test)->class_index; at != NO_CLASS;
             at = suite->classes[at].parent)
            sizes[at]++;
    for (uint32_t i = 0; i < suite->class_count; i++) {
        const SuiteClass *group = &suite->classes[i];
        uint32_t outer = group->parent == NO_CLASS ? NONE : innermost[group->parent];
        bool is_group = sizes[i] > 1 && (group->ordered || !lineup->flat) && !lineup_is_fixed(lineup, outer);
        lineup->parents[lineup->count + i] = outer;
        innermost[i] = is_group ? lineup->count + i : outer;
    }
    for (uint32_t test = 0; test < lineup->count; test++)
        lineup->parents[test] = innermost[lineup_test(lineup, test)->class_index];
    free(sizes);
    free(innermost);
}

Lineup lineup_of(const Suite *suite, const uint32_t *tests, uint32_t count, bool flat) {
    assert(suite->shared_count == 0);
    size_t nodes = (size_t)count + suite->class_count;
    Lineup lineup = {.suite = suite,
                     .flat = flat,
                     .count = count,
                     .tests = tests,
                     .table = table_by_test(suite, tests, count),
                     .parents = NEW_ARRAY(uint32_t, nodes),
                     .urgent = NEW_ARRAY(bool, nodes)};
    link_groups(&lineup);
    for (uint32_t test = 0; test < count; test++)
        if (lineup_test(&lineup, test)->failed_last_time)
            for (uint32_t node = test; node != NONE; node = lineup.parents[node])
                lineup.urgent[node] = true;
    return lineup;
}

Waiting lineup_waiting(const Lineup *lineup, const uint32_t *order) {
    const Suite *suite = lineup->suite;
    bool *covered = NEW_ARRAY(bool, lineup->table.column_count);
    bool *started = NEW_ARRAY(bool, suite->class_count);
    Waiting waiting = 0;
    int64_t now = 0;
    for (uint32_t i = 0; i < lineup->count; i++) {
        const SuiteTest *test = lineup_test(lineup, order[i]);
        now += test->cost_ns + start_classes(suite, test->class_index, NO_CLASS, started);
        uint64_t gain = 0;
        FOR_EACH_ID (row, &lineup->table.rows, order[i]) {
            gain += covered[*row] ? 0 : lineup->table.weights[*row];
            covered[*row] = true;
        }
        waiting += (Waiting)gain * (uint64_t)now;
    }
    free(covered);
    free(started);
    return waiting;
}

/* As run this changes nothing, since each class already starts with its failed tests; but a reader of the
 * list, or a runner that keeps to it, meets all the failures first. */
void lineup_list_tests(const Lineup *lineup, const uint32_t *order, uint32_t *tests) {
    uint32_t count = 0;
    for (int wanted = 1; wanted >= 0; wanted--)
        for (uint32_t i = 0; i < lineup->count; i++) {
            uint32_t group = lineup->parents[order[i]];
            if (lineup->urgent[lineup_is_fixed(lineup, group) ? group : order[i]] == wanted)
                tests[count++] = lineup->tests[order[i]];
        }
}

void lineup_release(Lineup *lineup) {
    table_release(&lineup->table);
    free(lineup->parents);
    free(lineup->urgent);
}
