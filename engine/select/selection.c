#include "select/selection.h"

#include "select/blind_spots.h"
#include "select/comparison.h"
#include "select/declared_tests.h"
#include "select/graph_loader.h"
#include "select/jdk.h"
#include "select/ranking.h"
#include "select/rules.h"
#include "support/memory.h"

#include <stdlib.h>

static bool compare(Comparison *comparison, const Recording *recording, const Checkout *checkout,
                    const char *java_home, Error *error) {
    char *version = java_home ? jdk_version_at(java_home) : jdk_default_version();
    if (java_home && !version)
        return error_set(error, "%s: not a JDK: it has no 'release' file with a version", java_home);
    comparison_make(comparison, recording, checkout, version);
    free(version);
    return true;
}

/* Makes today's suite, with the recorded classes' set-up and without requirements, which play no part. */
static void assign_classes(Suite *today, const Suite *recorded) {
    NameTable standalone = {0}, names = {0};
    uint32_t *index_of = NEW_ARRAY(uint32_t, recorded->class_count);
    for (uint32_t i = 0; i < recorded->class_count; i++) {
        index_of[name_table_add(&names, text_of(recorded->classes[i].name))] = i;
        if (recorded->classes[i].parent == NO_CLASS)
            name_table_add(&standalone, text_of(recorded->classes[i].name));
    }
    suite_assign_classes(today, &standalone);
    for (SuiteClass *class = today->classes; class < today->classes + today->class_count; class ++) {
        uint32_t found = name_table_find(&names, text_of(class->name));
        if (found != NAME_NOT_FOUND) {
            class->setup_ns = recorded->classes[index_of[found]].setup_ns;
            class->ordered = recorded->classes[index_of[found]].ordered;
        }
    }
    free(index_of);
    name_table_release(&names);
    name_table_release(&standalone);
}

/* Moves the decisions so that they have the indexes of today's tests. They have room for the added ones. */
static void list_tests(Suite *today, Decision *decisions, const Recording *recording, const Suite *recorded,
                       const NameTable *added) {
    today->tests = NEW_ARRAY(SuiteTest, recorded->test_count + added->count);
    for (uint32_t i = 0; i < recorded->test_count; i++) {
        if (decisions[i].removed)
            continue;
        decisions[today->test_count] = decisions[i];
        today->tests[today->test_count++] = (SuiteTest){.name = copy_string(recorded->tests[i].name),
                                                        .cost_ns = recorded->tests[i].cost_ns,
                                                        .needs = id_set_copy(recorded->tests[i].needs)};
    }
    for (uint32_t i = 0; i < added->count; i++) {
        if (scope_named(&recording->tests, name_table_name(added, i)))
            continue;
        decisions[today->test_count] = (Decision){.because = copy_string("it is new"), .forced = true};
        decision_add_prospect(&decisions[today->test_count], NO_CAUSE, 1);
        today->tests[today->test_count++].name = copy_string(name_table_name(added, i));
    }
    assign_classes(today, recorded);
    suite_copy_shared_costs(today, recorded);
}

/* Takes over the decisions. */
static void choose(Selection *selection, Decision *decisions, size_t cause_count, int64_t budget_ns) {
    decisions_complete_ordered_classes(decisions, &selection->suite);
    selection->tests = rank_tests(&selection->suite, decisions, cause_count, budget_ns, &selection->count);
    selection->because = NEW_ARRAY(char *, selection->suite.test_count);
    for (uint32_t i = 0; i < selection->count; i++)
        selection->because[selection->tests[i]] = decisions[selection->tests[i]].because;
    for (uint32_t i = 0; i < selection->suite.test_count; i++) {
        if (decisions[i].because && !selection->because[i]) {
            selection->because[i] =
                format_string("it does not fit the budget, although %s", decisions[i].because);
            selection->over_budget++;
            free(decisions[i].because);
        }
        free(decisions[i].prospects);
    }
    free(decisions);
}

static void describe_changes(Selection *selection, const Changes *changes) {
    for (const Change *change = changes->changes; change < changes->changes + changes->count; change++) {
        char *description = change->with_class ? NULL : change_describe(change);
        if (description)
            name_table_add(&selection->changes, text_of(description));
        free(description);
    }
}

static void analyze(Selection *selection, const Recording *recording, const Suite *suite,
                    const Comparison *comparison, ClassGraph *graph, int64_t budget_ns) {
    Spread spread;
    changes_add_to_graph(&comparison->changes, graph);
    spread_init(&spread, recording, graph);
    Impact impact = impact_start(graph);
    if (comparison->everything)
        impact_run_everything(&impact, copy_string(comparison->everything));
    changes_apply(&comparison->changes, &impact);
    spread_impact(&spread, &impact);
    check_blind_spots(&spread, &impact);

    NameTable added = {0};
    tests_added(&comparison->changes, graph, &added);
    Decision *decisions = NEW_ARRAY(Decision, suite->test_count + added.count);
    decisions_make(decisions, suite, &spread, &impact);
    list_tests(&selection->suite, decisions, recording, suite, &added);
    choose(selection, decisions, impact.cause_count, budget_ns);
    describe_changes(selection, &comparison->changes);
    selection->everything = impact.everything ? copy_string(impact.everything) : NULL;

    name_table_release(&added);
    impact_release(&impact);
    spread_release(&spread);
}

bool select_tests(Selection *selection, const Recording *recording, const Suite *suite, SelectOptions options,
                  Error *error) {
    *selection = (Selection){0};
    if (recording->time_only)
        return error_set(error, "%s: it holds only times; select needs a recording with paths",
                         recording->label);
    Checkout checkout;
    Comparison comparison = {0};
    ClassGraph graph = {0};
    bool done = checkout_find(&checkout, recording, options.root, error) &&
                compare(&comparison, recording, &checkout, options.java_home, error);
    if (done) {
        Error unreadable;
        if (comparison.changes.count > 0 && !graph_load(&graph, &checkout, &unreadable) &&
            !comparison.everything)
            comparison.everything = format_string("cannot compare %s", unreadable.message);
        analyze(selection, recording, suite, &comparison, &graph, options.budget_ns);
        selection->recorded_root = checkout.root ? copy_string(checkout.recorded_root) : NULL;
        selection->root = checkout.root ? copy_string(checkout.root) : NULL;
    }
    graph_release(&graph);
    comparison_release(&comparison);
    checkout_release(&checkout);
    return done;
}

void selection_release(Selection *selection) {
    for (uint32_t i = 0; i < selection->suite.test_count; i++)
        free(selection->because[i]);
    free(selection->because);
    free(selection->tests);
    free(selection->everything);
    free(selection->recorded_root);
    free(selection->root);
    name_table_release(&selection->changes);
    suite_release(&selection->suite);
    *selection = (Selection){0};
}
