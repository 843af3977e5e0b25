#include "select/selection.h"

#include "select/checkout/jdk.h"
#include "select/declared_tests.h"
#include "select/graph/graph_loader.h"
#include "select/ranking.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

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
        decisions[today->test_count] =
            (Decision){.because = copy_string("it is new"), .rule = "new-test", .forced = true};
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
    selection->rules = NEW_ARRAY(const char *, selection->suite.test_count);
    for (uint32_t i = 0; i < selection->count; i++)
        selection->because[selection->tests[i]] = decisions[selection->tests[i]].because;
    for (uint32_t i = 0; i < selection->suite.test_count; i++) {
        if (decisions[i].because && !selection->because[i]) {
            selection->because[i] =
                format_string("it does not fit the budget, although %s", decisions[i].because);
            selection->over_budget++;
            free(decisions[i].because);
        }
        selection->rules[i] = decisions[i].rule;
        free(decisions[i].prospects);
    }
    free(decisions);
}

static void decide(Selection *selection, const Impact *impact, int64_t budget_ns) {
    NameTable added = {0};
    tests_added(&impact->comparison->changes, impact->graph, &added);
    Decision *decisions = NEW_ARRAY(Decision, impact->suite->test_count + added.count);
    decisions_make(decisions, impact);
    list_tests(&selection->suite, decisions, impact->recording, impact->suite, &added);
    choose(selection, decisions, impact->cause_count, budget_ns);
    for (uint32_t i = 0; i < impact->changes.count; i++)
        name_table_add(&selection->changes, text_of(name_table_name(&impact->changes, i)));
    const char *everything = impact_everything(impact);
    selection->everything = everything ? copy_string(everything) : NULL;
    name_table_release(&added);
}

/* The impact comes with the recording, the suite, the checkout and the comparison. */
static void analyze(Selection *selection, Impact impact, const char *java_home, int64_t budget_ns) {
    ClassGraph graph = {0};
    if (impact.comparison->changes.count > 0 || impact.recording->subjects.count > 0)
        graph_load(&graph, impact.checkout);
    changes_add_to_graph(&impact.comparison->changes, &graph);
    Actors actors;
    actors_init(&actors, impact.recording, &graph);
    Library library = {.checkout = impact.checkout, .java_home = java_home};
    Effects effects = effects_start(&graph);
    impact.graph = &graph;
    impact.actors = &actors;
    impact.library = &library;
    impact.effects = &effects;
    impact_start(&impact);
    rules_apply(&impact);
    decide(selection, &impact, budget_ns);
    impact_release(&impact);
    effects_release(&effects);
    library_release(&library);
    actors_release(&actors);
    graph_release(&graph);
}

static bool compare(Selection *selection, const Recording *recording, const Suite *suite,
                    const Checkout *checkout, SelectOptions options, Error *error) {
    char *home = options.java_home ? copy_string(options.java_home) : jdk_default_home();
    char *version = home ? jdk_version_at(home) : NULL;
    bool done = version || !options.java_home ||
                error_set(error, "%s: not a JDK: it has no 'release' file with a version", home);
    if (done) {
        Comparison comparison;
        comparison_make(&comparison, recording, checkout, version, options.ignored);
        analyze(
            selection,
            (Impact){.recording = recording, .suite = suite, .checkout = checkout, .comparison = &comparison},
            version ? home : jvm_property(&recording->jvms[0], "java.home"), options.budget_ns);
        comparison_release(&comparison);
    }
    free(version);
    free(home);
    return done;
}

bool select_tests(Selection *selection, const Recording *recording, const Suite *suite, SelectOptions options,
                  Error *error) {
    *selection = (Selection){0};
    if (recording->time_only)
        return error_set(error, "%s: it holds only times; select needs a recording with paths",
                         recording->label);
    Checkout checkout;
    bool done = checkout_find(&checkout, recording, options.root, error) &&
                compare(selection, recording, suite, &checkout, options, error);
    if (done && checkout.root) {
        selection->recorded_root = copy_string(checkout.recorded_root);
        selection->root = copy_string(checkout.root);
    }
    checkout_release(&checkout);
    return done;
}

void selection_release(Selection *selection) {
    for (uint32_t i = 0; i < selection->suite.test_count; i++)
        free(selection->because[i]);
    free(selection->because);
    free((void *)selection->rules);
    free(selection->tests);
    free(selection->everything);
    free(selection->recorded_root);
    free(selection->root);
    name_table_release(&selection->changes);
    suite_release(&selection->suite);
    *selection = (Selection){0};
}
