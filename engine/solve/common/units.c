#include "solve/common/units.h"

#include "support/memory.h"

#include <stdlib.h>

Units units_of(const Suite *suite) {
    uint32_t test_count = suite->test_count;
    Units units = {.costs = NEW_ARRAY(int64_t, test_count), .kept = NEW_ARRAY(bool, test_count)};
    Incidence unit_of = {NEW_ARRAY(size_t, (size_t)test_count + 1), NEW_ARRAY(uint32_t, test_count),
                         test_count};
    uint32_t *root_numbers = NEW_ARRAY(uint32_t, suite->class_count); /* a unit + 1, or 0 for none yet */

    for (uint32_t t = 0; t < test_count; t++) {
        const SuiteTest *test = &suite->tests[t];
        uint32_t root = suite_ordered_class(suite, t);
        if (root != NO_CLASS && root_numbers[root] == 0)
            root_numbers[root] = ++units.count;
        uint32_t unit = root == NO_CLASS ? units.count++ : root_numbers[root] - 1;
        unit_of.ids[t] = unit;
        unit_of.starts[t + 1] = t + 1;
        units.costs[unit] += test->cost_ns;
        units.kept[unit] |= test->keep != KEEP_NOT_FORCED;
    }
    units.tests = incidence_transpose(&unit_of, units.count);
    incidence_release(&unit_of);
    free(root_numbers);
    return units;
}

void units_release(Units *units) {
    incidence_release(&units->tests);
    free(units->costs);
    free(units->kept);
    *units = (Units){0};
}

typedef struct {
    const Suite *suite;
    const Units *units;
    int64_t left_ns;
    bool *set_up;        /* by class */
    uint32_t *just_paid; /* the classes that the unit in question adds */
} Purse;

/* A kept unit is paid for even if that overdraws the purse. */
static bool try_to_pay(Purse *purse, uint32_t unit) {
    const Suite *suite = purse->suite;
    IdSet tests = incidence_list(&purse->units->tests, unit);
    int64_t price = purse->units->costs[unit];
    uint32_t added = 0;
    for (uint32_t i = 0; i < tests.count; i++) {
        uint32_t c = suite->tests[tests.ids[i]].class_index;
        for (; c != NO_CLASS && !purse->set_up[c]; c = suite->classes[c].parent) {
            purse->set_up[c] = true;
            purse->just_paid[added++] = c;
            price += suite->classes[c].setup_ns;
        }
    }
    if (purse->units->kept[unit] || price <= purse->left_ns) {
        purse->left_ns -= price;
        return true;
    }
    while (added > 0)
        purse->set_up[purse->just_paid[--added]] = false;
    return false;
}

Solution units_to_solution(const Suite *suite, const Units *units, const uint32_t *order, uint32_t count,
                           const SolveOptions *options) {
    Solution solution = {.tests = NEW_ARRAY(uint32_t, suite->test_count)};
    Purse purse = {suite, units, options->budget_ns, NEW_ARRAY(bool, suite->class_count),
                   NEW_ARRAY(uint32_t, suite->class_count)};
    for (uint32_t unit = 0; options->has_budget && unit < units->count; unit++) {
        if (units->kept[unit])
            try_to_pay(&purse, unit);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (options->has_budget && !units->kept[order[i]] && !try_to_pay(&purse, order[i]))
            continue;
        IdSet tests = incidence_list(&units->tests, order[i]);
        for (uint32_t k = 0; k < tests.count; k++)
            solution.tests[solution.count++] = tests.ids[k];
    }
    free(purse.set_up);
    free(purse.just_paid);
    return solution;
}
