#include "model/plans.h"

#include "model/former_names.h"
#include "support/memory.h"

#include <stdlib.h>

Criterion plan_criterion(const Plan *plan) {
    Criterion criterion = {0};
    const char *name = plan_note(plan, "criterion", 0), *depth = plan_note(plan, "depth", 0);
    if (name)
        criterion_parse(name, &criterion);
    unsigned long frames = depth ? strtoul(depth, NULL, 10) : 0;
    criterion.depth = frames <= CRITERION_DEEPEST ? (uint32_t)frames : 0;
    return criterion;
}

uint32_t *plan_tests_to_run(const Plan *plan, const Suite *suite, uint32_t *count) {
    uint32_t *order = NEW_ARRAY(uint32_t, suite->test_count);
    uint32_t *named = NEW_ARRAY(uint32_t, plan->tests.count); /* by entry: its test, plus one */
    *count = 0;
    for (uint32_t i = 0; i < suite->test_count; i++) {
        const PlanEntry *entry = plan_entry_of_test(plan, &suite->tests[i]);
        bool forced_by_source = suite->tests[i].keep == KEEP_MARKED || suite->tests[i].keep == KEEP_CHAINED;
        if (!entry || (!entry->run && forced_by_source) || (entry->run && named[entry - plan->tests.entries]))
            order[(*count)++] = i;
        else if (entry->run)
            named[entry - plan->tests.entries] = i + 1;
    }
    for (uint32_t i = 0; i < plan->tests.count; i++)
        if (named[i])
            order[(*count)++] = named[i] - 1;
    free(named);
    return order;
}
