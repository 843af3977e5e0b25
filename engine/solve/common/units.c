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

bool *units_listed(const Suite *suite, const Units *units, const Solution *solution) {
    bool *has_test = NEW_ARRAY(bool, suite->test_count), *listed = NEW_ARRAY(bool, units->count);
    for (uint32_t i = 0; i < solution->count; i++)
        has_test[solution->tests[i]] = true;
    for (uint32_t unit = 0; unit < units->count; unit++)
        listed[unit] = has_test[incidence_list(&units->tests, unit).ids[0]];
    free(has_test);
    return listed;
}
