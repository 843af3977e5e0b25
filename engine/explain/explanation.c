#include "explain/explanation.h"

#include "model/former_names.h"
#include "model/plans.h"

#include <stdlib.h>

static void weigh_test(Explanation *explanation) {
    const Suite *suite = &explanation->input->suite;
    uint32_t count, *tests = plan_tests_to_run(explanation->plan, suite, &count);
    PlanCoverage coverage = plan_coverage_of(suite, tests, count);
    if (explanation->runs)
        explanation->unique = covered_only_by(&coverage, explanation->test);
    else
        explanation->stand_ins = stand_ins_for(&coverage, explanation->test);
    plan_coverage_release(&coverage);
    free(tests);
}

bool explain_test(Explanation *explanation, const Plan *plan, const Input *input, const char *typed,
                  Error *error) {
    const char *name = typed;
    const PlanEntry *entry = plan_find(plan, text_of(typed));
    if (!entry) {
        uint32_t test;
        if (!suite_find_test(&input->suite, typed, &test, error))
            return false;
        name = input->suite.tests[test].name;
        entry = plan_entry_of_test(plan, &input->suite.tests[test]);
    }
    *explanation = (Explanation){.plan = plan,
                                 .input = input,
                                 .name = name,
                                 .entry = entry,
                                 .test = NO_TEST,
                                 .runs = !entry || entry->run};
    for (const PlanEntry *before = plan->tests.entries; entry && entry->run && before <= entry; before++)
        explanation->position += before->run;
    for (uint32_t i = 0; i < input->suite.test_count; i++)
        if (strcmp(input->suite.tests[i].name, name) == 0)
            explanation->test = i;
    if (explanation->test != NO_TEST)
        weigh_test(explanation);
    return true;
}

void explanation_release(Explanation *explanation) {
    id_set_release(&explanation->unique);
    stand_ins_release(&explanation->stand_ins);
}
