#include "diff/outcomes.h"

#include <stdlib.h>

/* A class is cut short whenever one of its tests is, which says nothing new. */
static bool is_failing(const Scope *scope, ScopeKey key) {
    return scope && (scope->outcome == OUTCOME_FAILED ||
                     (key.kind == SCOPE_TEST &&
                      (scope->executions[scope->execution_count - 1].flags & SCOPE_CUT_SHORT)));
}

/* A night on which the test did not run does not hide what it did before. */
static const Scope *latest_in_baseline(const Nights *nights, ScopeKey key) {
    for (uint32_t night = nights->count - 1; night-- > 0;) {
        const Scope *scope = scope_on_night(&nights->recordings[night], key);
        if (scope)
            return scope;
    }
    return NULL;
}

static void compare_scope(Outcomes *outcomes, const Nights *nights, ScopeKey key) {
    const Scope *now = scope_on_night(nights_new(nights), key), *before = latest_in_baseline(nights, key);
    if (is_failing(now, key))
        names_add(&outcomes->lists[is_failing(before, key) ? STILL_FAILING : NEWLY_FAILING], key.name);
    else if (now->flaky && !(before && before->flaky))
        names_add(&outcomes->lists[NEWLY_FLAKY], key.name);
    else if (now->outcome == OUTCOME_PASSED && is_failing(before, key))
        names_add(&outcomes->lists[FIXED], key.name);
    else if (key.kind == SCOPE_TEST && now->outcome < OUTCOME_PASSED && before &&
             before->outcome >= OUTCOME_PASSED)
        names_add(&outcomes->lists[NEWLY_SKIPPED], key.name);
}

/* When a class's set-up fails, its tests never start. */
static bool class_failed(const Recording *night, const Recording *other, const Scope *test_of_other) {
    if (test_of_other->parent == NO_SCOPE)
        return false;
    const Scope *class = scope_named(&night->classes, other->classes.scopes[test_of_other->parent].name);
    return class && class->outcome == OUTCOME_FAILED;
}

static void list_tests_missing(Names *missing, const Recording *from, const Recording *in) {
    for (const Scope *test = from->tests.scopes; test < from->tests.scopes + from->tests.count; test++)
        if (!scope_named(&in->tests, test->name) && !class_failed(in, from, test))
            names_add(missing, test->name);
}

Outcomes compare_outcomes(const Nights *nights) {
    const Recording *tonight = nights_new(nights), *old = tonight - 1;
    Outcomes outcomes = {0};
    for (uint32_t index = 0; index < scope_count(tonight); index++)
        compare_scope(&outcomes, nights, scope_key_at(tonight, index));
    for (uint32_t test = 0; test < tonight->tests.count; test++)
        outcomes.incomplete_count += (tonight->tests.scopes[test].flags & SCOPE_INCOMPLETE) != 0;
    list_tests_missing(&outcomes.lists[ADDED], tonight, old);
    if (!nights_new_is_under_plan(nights))
        list_tests_missing(&outcomes.lists[REMOVED], old, tonight);
    return outcomes;
}

void outcomes_release(Outcomes *outcomes) {
    for (int change = 0; change < TEST_CHANGE_COUNT; change++)
        free(outcomes->lists[change].names);
    *outcomes = (Outcomes){0};
}
