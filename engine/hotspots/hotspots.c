#include "hotspots/hotspots.h"

#include "hotspots/redundant.h"
#include "model/metrics.h"
#include "support/memory.h"

#include <stdlib.h>

/* A trial's time grows with the nodes that the tests reached. A count keeps the answer repeatable. */
enum { FEWEST_TRIALS = 20, MOST_TRIALS = 1000, NODES_FOR_TRIALS = 100000000 };

static size_t affordable_trials(const Recording *recording) {
    size_t nodes = 1;
    for (const Scope *test = recording->tests.scopes; test < recording->tests.scopes + recording->tests.count;
         test++)
        for (uint32_t i = 0; i < test->execution_count; i++)
            nodes += test->executions[i].used[USE_NODES].count;
    size_t count = NODES_FOR_TRIALS / nodes;
    return count < FEWEST_TRIALS ? FEWEST_TRIALS : count > MOST_TRIALS ? MOST_TRIALS : count;
}

static HotspotList list_reasons(const Reasons *reasons, const Suite *suite, size_t limit) {
    HotspotList list = {0};
    for (const Reason *reason = reasons->all; reason < reasons->all + reasons->count; reason++) {
        Hotspot *hotspot = hotspot_add(&list, reason->words);
        hotspot->rule = reason->rule;
        hotspot->tests = id_set_of(reason->tests.ids, reason->tests.count);
        hotspot->time_ns = selection_cost(suite, hotspot->tests.ids, hotspot->tests.count);
    }
    hotspot_list_finish(&list, limit);
    return list;
}

static void try_changes(Hotspots *hotspots, size_t limit, Patterns ignored) {
    const Input *input = hotspots->input;
    WhatIf *what_if = what_if_open(&input->recording, &input->suite, ignored);
    Reasons always = what_if_changed(what_if, NULL, 0);
    Trials trials = {what_if, &input->suite, reasons_tests(&always), limit,
                     limit == SIZE_MAX ? SIZE_MAX : affordable_trials(&input->recording)};
    hotspots->has_classes = what_if_has_classes(what_if);
    hotspots->is_observed = what_if_is_observed(what_if);
    hotspots->always_count = trials.always.count;
    hotspots->always_ns = selection_cost(&input->suite, trials.always.ids, trials.always.count);
    hotspots->lists[HOTSPOTS_ALWAYS] = list_reasons(&always, &input->suite, limit);
    hotspots->lists[HOTSPOTS_LINKS] = trials_find_links(&trials, &hotspots->edit);
    hotspots->lists[HOTSPOTS_METHODS] = trials_find_costliest(&trials, TARGET_METHOD);
    hotspots->lists[HOTSPOTS_FILES] = trials_find_costliest(&trials, TARGET_FILE);
    hotspots->lists[HOTSPOTS_STATE] = trials_find_costliest(&trials, TARGET_STATE);
    id_set_release(&trials.always);
    reasons_release(&always);
    what_if_close(what_if);
}

/* Releases the users. */
static void add_setup(Hotspots *hotspots, const char *kind, const char *name, int64_t ns, IdList *users) {
    if (ns > 0) {
        Hotspot *setup = hotspot_add(&hotspots->lists[HOTSPOTS_SETUPS], name);
        setup->kind = kind;
        setup->time_ns = ns;
        setup->tests = id_list_take_set(users);
        hotspots->setup_ns += ns;
    }
    id_list_release(users);
}

static void list_setups(Hotspots *hotspots, size_t limit) {
    const Suite *suite = &hotspots->input->suite;
    IdList *inside = NEW_ARRAY(IdList, suite->class_count), *users = NEW_ARRAY(IdList, suite->shared_count);
    for (uint32_t i = 0; i < suite->test_count; i++) {
        const SuiteTest *test = &suite->tests[i];
        for (uint32_t at = test->class_index; at != NO_CLASS; at = suite->classes[at].parent)
            id_list_push(&inside[at], i);
        for (uint32_t j = 0; j < test->needs.count; j++)
            id_list_push(&users[test->needs.ids[j]], i);
    }
    for (uint32_t i = 0; i < suite->class_count; i++)
        add_setup(hotspots, "class", suite->classes[i].name, suite->classes[i].setup_ns, &inside[i]);
    for (uint32_t i = 0; i < suite->shared_count; i++)
        add_setup(hotspots, suite->shared[i].is_context ? "context" : "once", suite->shared[i].name,
                  suite->shared[i].cost_ns, &users[i]);
    hotspot_list_finish(&hotspots->lists[HOTSPOTS_SETUPS], limit);
    free(inside);
    free(users);
}

Hotspots hotspots_find(const Input *input, size_t limit, Patterns ignored) {
    Hotspots hotspots = {input, .has_branches = recording_has_branches(&input->recording)};
    try_changes(&hotspots, limit, ignored);
    list_setups(&hotspots, limit);
    RecordedSuite finest;
    input_suite_under(input, hotspots.has_branches ? PATHS_AND_BRANCHES : (Criterion){0}, &finest);
    hotspots.lists[HOTSPOTS_REDUNDANT] = find_redundant_tests(&finest.suite, limit, &hotspots.redundant_ns);
    recorded_suite_release(&finest);
    return hotspots;
}

void hotspots_release(Hotspots *hotspots) {
    for (HotspotListKind kind = 0; kind < HOTSPOT_LIST_COUNT; kind++)
        hotspot_list_release(&hotspots->lists[kind]);
}
