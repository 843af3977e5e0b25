#include "solve/common/purse.h"

#include "support/memory.h"

#include <stdlib.h>

/* The classes come first among the overheads. Free ones are left out. */
static void list_overheads(const Suite *suite, uint32_t test, IdList *list) {
    for (uint32_t at = suite->tests[test].class_index; at != NO_CLASS; at = suite->classes[at].parent)
        if (suite->classes[at].setup_ns > 0)
            id_list_push(list, at);
    IdSet needs = suite->tests[test].needs;
    for (uint32_t i = 0; i < needs.count; i++)
        id_list_push(list, suite->class_count + needs.ids[i]);
}

Purse purse_start(const Suite *suite, const Units *units) {
    Purse purse = {.units = units,
                   .overheads = {NEW_ARRAY(size_t, (size_t)units->count + 1), NULL, units->count},
                   .overhead_count = suite->class_count + suite->shared_count};
    purse.costs = NEW_ARRAY(int64_t, purse.overhead_count);
    for (uint32_t i = 0; i < purse.overhead_count; i++)
        purse.costs[i] = i < suite->class_count ? suite->classes[i].setup_ns
                                                : suite->shared[i - suite->class_count].cost_ns;
    IdList list = {NEW_ARRAY(uint32_t, 1), 0, 1};
    for (uint32_t unit = 0; unit < units->count; unit++) {
        size_t start = list.count;
        IdSet tests = incidence_list(&units->tests, unit);
        for (uint32_t i = 0; i < tests.count; i++)
            list_overheads(suite, tests.ids[i], &list);
        list.count = purse.overheads.starts[unit + 1] =
            start + ids_sort_unique(list.ids + start, list.count - start);
    }
    purse.overheads.ids = list.ids;
    return purse;
}

int64_t purse_price(const Purse *purse, uint32_t unit) {
    int64_t price = purse->units->costs[unit];
    IdSet overheads = incidence_list(&purse->overheads, unit);
    for (uint32_t i = 0; i < overheads.count; i++)
        price += purse->costs[overheads.ids[i]];
    return price;
}

void purse_pay(Purse *purse, uint32_t unit) {
    purse->spent_ns += purse_price(purse, unit);
    IdSet overheads = incidence_list(&purse->overheads, unit);
    for (uint32_t i = 0; i < overheads.count; i++)
        purse->costs[overheads.ids[i]] = 0;
}

void purse_release(Purse *purse) {
    incidence_release(&purse->overheads);
    free(purse->costs);
}

Solution units_to_solution(const Suite *suite, const Units *units, const uint32_t *order, uint32_t count,
                           const SolveOptions *options) {
    Solution solution = {.tests = NEW_ARRAY(uint32_t, suite->test_count)};
    Purse purse = purse_start(suite, units);
    for (uint32_t unit = 0; unit < units->count; unit++)
        if (units->kept[unit])
            purse_pay(&purse, unit);
    for (uint32_t i = 0; i < count; i++) {
        if (options->has_budget && !units->kept[order[i]]) {
            if (purse_price(&purse, order[i]) > options->budget_ns - purse.spent_ns)
                continue;
            purse_pay(&purse, order[i]);
        }
        IdSet tests = incidence_list(&units->tests, order[i]);
        for (uint32_t k = 0; k < tests.count; k++)
            solution.tests[solution.count++] = tests.ids[k];
    }
    purse_release(&purse);
    return solution;
}
