#include "support/json.h"
#include "report/explain/formats.h"

#include <stdlib.h>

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
    json_put(object, "rule", json_text(explanation->entry ? explanation->entry->rule : NULL));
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
