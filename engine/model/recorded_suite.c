#include "model/recorded_suite.h"

#include "model/shared_costs.h"
#include "support/memory.h"

#include <stdlib.h>

static KeepReason failure_of(const Scope *scope) {
    if (scope->outcome == OUTCOME_FAILED)
        return KEEP_FAILED;
    if (scope->flaky)
        return KEEP_FLAKY;
    for (uint32_t i = 0; i < scope->execution_count; i++)
        if (scope->executions[i].outcome == OUTCOME_FAILED)
            return KEEP_FAILED;
    return KEEP_NOT_FORCED;
}

static KeepReason failure_within_classes(const Recording *recording, const Scope *scope) {
    KeepReason reason = KEEP_NOT_FORCED;
    for (; scope && reason == KEEP_NOT_FORCED; scope = scope_around(recording, scope))
        reason = failure_of(scope);
    return reason;
}

KeepReason recorded_keep_reason(const Recording *recording, const Scope *test) {
    KeepReason failure = failure_within_classes(recording, test);
    if (failure != KEEP_NOT_FORCED)
        return failure;
    if (test->flags & SCOPE_CUT_SHORT)
        return KEEP_CUT_SHORT;
    bool reached_code = false;
    for (uint32_t i = 0; i < test->execution_count; i++) {
        if (test->executions[i].outcome != OUTCOME_PASSED)
            return KEEP_NOT_RUN;
        reached_code |= test->executions[i].used[USE_NODES].count > 0;
    }
    if (!scope_is_complete(test))
        return KEEP_INCOMPLETE;
    return reached_code ? KEEP_NOT_FORCED : KEEP_NO_PRODUCTION_CODE;
}

static KeepReason declared_keep_reason(const Recording *recording, const Scope *scope) {
    uint32_t flags = 0;
    for (; scope; scope = scope_around(recording, scope))
        flags |= scope->flags;
    return flags & SCOPE_ALWAYS ? KEEP_MARKED : flags & SCOPE_CHAINED ? KEEP_CHAINED : KEEP_NOT_FORCED;
}

static SuiteTest make_test(const Recording *recording, const Scope *scope, Requirements *requirements) {
    SuiteTest test = {.name = copy_string(scope->name),
                      .cost_ns = scope->cost_ns,
                      .keep = recorded_keep_reason(recording, scope),
                      .failed_last_time = scope->outcome == OUTCOME_FAILED,
                      .former_name = scope->former_name,
                      .shares_former_name = scope->flags & SCOPE_SHARES_FORMER_NAME};
    if (test.keep == KEEP_NOT_FORCED && !requirements_are_complete(requirements, scope))
        test.keep = KEEP_INCOMPLETE;
    /* Only a test that always passed has checked what it ran. */
    if (test.keep == KEEP_NOT_FORCED || test.keep == KEEP_INCOMPLETE)
        test.covers = requirements_stable(requirements, scope);
    if (test.keep == KEEP_NOT_FORCED && test.covers.count == 0) {
        IdSet ever = requirements_ever(requirements, scope);
        test.keep = ever.count > 0 ? KEEP_UNSTABLE : KEEP_NOT_FORCED;
        id_set_release(&ever);
    }
    /* The other reasons say something about its results, which matters more. */
    KeepReason declared = declared_keep_reason(recording, scope);
    if (declared != KEEP_NOT_FORCED &&
        (test.keep == KEEP_NOT_FORCED || test.keep == KEEP_NO_PRODUCTION_CODE || test.keep == KEEP_UNSTABLE))
        test.keep = declared;
    return test;
}

/* A static nested class has its outer class's name, but does not run inside that class's set-up. */
static void find_standalone_classes(const Recording *recording, NameTable *standalone) {
    for (uint32_t i = 0; i < recording->classes.count; i++) {
        const Scope *scope = &recording->classes.scopes[i];
        const Scope *around = scope_around(recording, scope);
        if (!around || !text_is(outer_class_of(text_of(scope->name)), around->name))
            name_table_add(standalone, text_of(scope->name));
    }
}

IdSet recorded_setup_keys(const Recording *recording, const Scope *class, Requirements *requirements,
                          Setups which) {
    IdSet all = {0};
    for (; class; class = which.own_only ? NULL : scope_around(recording, class)) {
        if (which.passed_only && failure_within_classes(recording, class) != KEEP_NOT_FORCED)
            continue;
        IdSet keys = requirements_stable(requirements, class);
        id_set_add_all(&all, keys);
        id_set_release(&keys);
    }
    return all;
}

static void describe_class(SuiteClass *class, const Recording *recording, Requirements *requirements) {
    const Scope *scope = scope_named(&recording->classes, class->name);
    if (!scope)
        return;
    class->setup_ns = scope->cost_ns;
    class->ordered = scope->flags & SCOPE_ORDERED;
    /* A suite class is not in a test's name, so each class that it runs stands for its set-up too. */
    class->covers = recorded_setup_keys(recording, scope, requirements,
                                        (Setups){.own_only = class->parent != NO_CLASS, .passed_only = true});
}

static bool has_passed(const SuiteTest *test) {
    return test->keep != KEEP_FAILED && test->keep != KEEP_FLAKY && test->keep != KEEP_CUT_SHORT &&
           test->keep != KEEP_NOT_RUN;
}

/* JUnit 4 does not set up a class whose only remaining tests are disabled. Such tests are always kept, so
 * around them a set-up's paths go from the class to each test that passed. */
static void credit_setups_to_running_tests(Suite *suite, const Recording *recording) {
    bool *has_disabled = NEW_ARRAY(bool, suite->class_count);
    for (uint32_t i = 0; i < suite->test_count; i++)
        if (recording->tests.scopes[i].outcome == OUTCOME_SKIPPED)
            for (uint32_t at = suite->tests[i].class_index; at != NO_CLASS; at = suite->classes[at].parent)
                has_disabled[at] = true;
    for (SuiteTest *test = suite->tests; test < suite->tests + suite->test_count; test++) {
        for (uint32_t at = test->class_index; has_passed(test) && at != NO_CLASS;
             at = suite->classes[at].parent)
            if (has_disabled[at])
                id_set_add_all(&test->covers, suite->classes[at].covers);
    }
    for (uint32_t i = 0; i < suite->class_count; i++)
        if (has_disabled[i])
            id_set_release(&suite->classes[i].covers);
    free(has_disabled);
}

static bool runs_setup_better(const SuiteTest *test, const SuiteTest *other) {
    bool forced = test->keep != KEEP_NOT_FORCED, other_forced = other->keep != KEEP_NOT_FORCED;
    return forced != other_forced ? forced : test->cost_ns < other->cost_ns;
}

/* Where a set-up's paths may be missing, one test of the class must stay so that the set-up runs. */
static void keep_incomplete_setups(Suite *suite, const Recording *recording,
                                   const Requirements *requirements) {
    SuiteTest **chosen = NEW_ARRAY(SuiteTest *, recording->classes.count);
    for (uint32_t i = 0; i < suite->test_count; i++) {
        for (const Scope *scope = &recording->tests.scopes[i];
             suite->tests[i].keep != KEEP_NOT_RUN && scope->parent != NO_SCOPE;
             scope = scope_around(recording, scope))
            if (!chosen[scope->parent] || runs_setup_better(&suite->tests[i], chosen[scope->parent]))
                chosen[scope->parent] = &suite->tests[i];
    }
    for (uint32_t i = 0; i < recording->classes.count; i++)
        if (chosen[i] && chosen[i]->keep == KEEP_NOT_FORCED &&
            !requirements_are_complete(requirements, &recording->classes.scopes[i]))
            chosen[i]->keep = KEEP_INCOMPLETE;
    free(chosen);
}

/* Once-only work is to its users what a set-up is to a class's tests. */
static void credit_once_only_work(Suite *suite, uint32_t shared, const Scope *work,
                                  Requirements *requirements) {
    IdSet keys = failure_of(work) == KEEP_NOT_FORCED ? requirements_stable(requirements, work) : (IdSet){0};
    IdSet nodes = scope_stable_nodes(work);
    SuiteTest *chosen = NULL;
    for (SuiteTest *test = suite->tests; test < suite->tests + suite->test_count; test++) {
        if (!has_passed(test) || !id_set_has(test->needs, shared))
            continue;
        id_set_add_all(&test->covers, keys);
        if (test->keep == KEEP_NO_PRODUCTION_CODE && nodes.count > 0)
            test->keep = KEEP_NOT_FORCED;
        if (!chosen || runs_setup_better(test, chosen))
            chosen = test;
    }
    if (chosen && chosen->keep == KEEP_NOT_FORCED && !requirements_are_complete(requirements, work))
        chosen->keep = KEEP_INCOMPLETE;
    id_set_release(&nodes);
    id_set_release(&keys);
}

static void add_once_only_work(Suite *suite, const Recording *recording, Requirements *requirements) {
    const Scope **scopes = suite_add_shared_costs(suite, recording);
    for (uint32_t shared = 0; shared < suite->shared_count; shared++)
        if (scopes[shared])
            credit_once_only_work(suite, shared, scopes[shared], requirements);
    free(scopes);
}

void recorded_suite_init(RecordedSuite *recorded, const Recording *recording, Criterion criterion) {
    Suite *suite = &recorded->suite;
    *suite =
        (Suite){.tests = NEW_ARRAY(SuiteTest, recording->tests.count), .test_count = recording->tests.count};
    requirements_init(&recorded->requirements, recording->tree, criterion);
    for (uint32_t i = 0; i < suite->test_count; i++)
        suite->tests[i] = make_test(recording, &recording->tests.scopes[i], &recorded->requirements);
    NameTable standalone = {0};
    find_standalone_classes(recording, &standalone);
    suite_assign_classes(suite, &standalone);
    name_table_release(&standalone);
    for (uint32_t i = 0; i < suite->class_count; i++)
        describe_class(&suite->classes[i], recording, &recorded->requirements);
    credit_setups_to_running_tests(suite, recording);
    add_once_only_work(suite, recording, &recorded->requirements);
    keep_incomplete_setups(suite, recording, &recorded->requirements);
    suite->requirement_count = requirements_key_count(&recorded->requirements);
    recorded->keys = suite_drop_uncovered(suite);
}

void recorded_suite_release(RecordedSuite *recorded) {
    suite_release(&recorded->suite);
    requirements_release(&recorded->requirements);
    free(recorded->keys);
    recorded->keys = NULL;
}

void suite_trust_tests_without_production_code(Suite *suite, const Recording *recording) {
    for (uint32_t i = 0; i < suite->test_count; i++)
        if (suite->tests[i].keep == KEEP_NO_PRODUCTION_CODE &&
            jvm_observed(&recording->jvms[recording->tests.scopes[i].executions[0].jvm], "shared"))
            suite->tests[i].keep = KEEP_NOT_FORCED;
}
