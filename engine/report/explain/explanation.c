#include "report/explain/explanation.h"

#include "model/plans.h"
#include "support/json.h"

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
    if (!plan_find(plan, text_of(typed))) {
        uint32_t test;
        if (!suite_find_test(&input->suite, typed, &test, error))
            return false;
        name = input->suite.tests[test].name;
    }
    const PlanEntry *entry = plan_find(plan, text_of(name));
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

static json_t *requirements_json(const Input *input, IdSet requirements) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < requirements.count; i++) {
        char *name = input_requirement_name(input, requirements.ids[i]);
        json_push(list, json_text(name));
        free(name);
    }
    return list;
}

static json_t *stand_ins_json(const Suite *suite, const StandIns *stand_ins) {
    json_t *list = json_array();
    for (size_t i = 0; i < stand_ins->tests.count; i++)
        json_push(list, json_pack("{so si}", "name", json_text(suite->tests[stand_ins->tests.ids[i]].name),
                                  "adds", (int)stand_ins->shares.ids[i]));
    return list;
}

json_t *explanation_json(const Explanation *explanation) {
    const Suite *suite = &explanation->input->suite;
    bool recorded = explanation->test != NO_TEST;
    SuiteTest test = recorded ? suite->tests[explanation->test] : (SuiteTest){0};
    uint32_t ordered = recorded ? suite_ordered_class(suite, explanation->test) : NO_CLASS;
    json_t *object = json_object();
    json_put(object, "name", json_text(explanation->name));
    json_put(object, "runs", json_boolean(explanation->runs));
    json_put(object, "position", explanation->position ? json_integer(explanation->position) : json_null());
    json_put(object, "because", json_text(explanation->entry ? explanation->entry->because : NULL));
    json_put(object, "recorded", json_boolean(recorded));
    json_put(object, "cost_ms", recorded ? json_ms(test.cost_ns) : json_null());
    json_put(object, "rule", json_text(keep_reason_key(test.keep)));
    json_put(object, "ordered_class", json_text(ordered == NO_CLASS ? NULL : suite->classes[ordered].name));
    json_put(object, "requirements", json_integer(test.covers.count));
    json_put(object, "unique", requirements_json(explanation->input, explanation->unique));
    json_put(object, "covered_by", stand_ins_json(suite, &explanation->stand_ins));
    json_put(object, "missed", requirements_json(explanation->input, explanation->stand_ins.missed));
    return object;
}
