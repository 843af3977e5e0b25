#include "model/former_names.h"

const PlanEntry *plan_entry_of_scope(const Plan *plan, const Scope *test) {
    return plan_find_renamed(plan, text_of(test->name), text_of(test->former_name ? test->former_name : ""),
                             test->flags & SCOPE_SHARES_FORMER_NAME);
}

const PlanEntry *plan_entry_of_test(const Plan *plan, const SuiteTest *test) {
    return plan_find_renamed(plan, text_of(test->name), text_of(test->former_name ? test->former_name : ""),
                             test->shares_former_name);
}

void recording_adopt_names(Recording *older, const Recording *newer) {
    ScopeList *tests = &older->tests;
    bool renamed = false;
    for (const Scope *test = newer->tests.scopes; test < newer->tests.scopes + newer->tests.count; test++) {
        if (!test->former_name || (test->flags & SCOPE_SHARES_FORMER_NAME) ||
            scope_named(tests, test->name) || scope_named(&newer->tests, test->former_name))
            continue;
        uint32_t index = name_table_find(&tests->names, text_of(test->former_name));
        if (index != NO_SCOPE) {
            tests->scopes[index].name = test->name;
            renamed = true;
        }
    }
    if (!renamed)
        return;
    NameTable names = {0};
    for (Scope *test = tests->scopes; test < tests->scopes + tests->count; test++)
        test->name = name_table_name(&names, name_table_add(&names, text_of(test->name)));
    name_table_release(&tests->names);
    tests->names = names;
}
