#include "select/decisions.h"

#include "select/declared_tests.h"
#include "support/memory.h"

#include <stdlib.h>

/* These decide only the order. A changed method is less likely to show the more calls lie above it. */
static const double CHANCE_IF_CALLED = 0.5, CHANCE_IF_INDIRECT = 0.02, CHANCE_IF_UNKNOWN = 0.002;

typedef struct {
    const Suite *suite;
    Spread *spread;
    const Impact *impact;
    uint32_t *setup_causes; /* by recorded class */
    uint32_t *depths;       /* by node */
} Judge;

void decision_add_prospect(Decision *decision, uint32_t change, double chance) {
    for (size_t i = 0; i < decision->prospect_count; i++) {
        if (decision->prospects[i].change == change) {
            if (decision->prospects[i].chance < chance)
                decision->prospects[i].chance = chance;
            return;
        }
    }
    RESERVE(decision->prospects, decision->prospect_capacity, decision->prospect_count + 1);
    decision->prospects[decision->prospect_count++] = (Prospect){change, chance};
}

static void add_if_changed(Decision *decision, const Impact *impact, uint32_t method, double chance) {
    uint32_t cause = impact->method_causes[method];
    if (cause != NO_CAUSE && !impact->causes[cause].link)
        decision_add_prospect(decision, cause, chance);
}

static void add_direct_prospects(const Judge *judge, Decision *decision, const Scope *scope,
                                 const Reach *reach) {
    const Node *nodes = judge->spread->recording->tree->contexts.nodes;
    for (uint32_t i = 0; i < scope->execution_count; i++) {
        IdSet reached = scope->executions[i].used[USE_NODES];
        for (uint32_t j = 0; j < reached.count; j++)
            add_if_changed(decision, judge->impact, judge->spread->method_of[nodes[reached.ids[j]].method],
                           CHANCE_IF_CALLED / judge->depths[reached.ids[j]]);
    }
    for (uint32_t i = 0; i < reach->test_code.count; i++)
        add_if_changed(decision, judge->impact, reach->test_code.ids[i], CHANCE_IF_CALLED);
}

static void select_for(const Judge *judge, Decision *decision, uint32_t index, const char *who) {
    const Cause *cause = &judge->impact->causes[index];
    decision_add_prospect(decision, cause->root, CHANCE_IF_INDIRECT);
    if (!decision->because)
        decision->because =
            format_string("%s; %s %s", cause->change, who, cause->link ? cause->link : "ran it");
}

/* The cause that made its own method change, if any. */
static uint32_t own_change(const Judge *judge, uint32_t test) {
    const Reach *reach = &judge->spread->tests[test];
    const char *name = strchr(judge->suite->tests[test].name, '#');
    for (uint32_t i = 0; name && i < reach->test_code.count; i++) {
        uint32_t method = reach->test_code.ids[i], cause = judge->impact->method_causes[method];
        if (cause != NO_CAUSE && !judge->impact->causes[cause].link &&
            text_is(judge->impact->graph->methods[method].name, name + 1))
            return cause;
    }
    return NO_CAUSE;
}

static void judge_own_code(const Judge *judge, Decision *decision, uint32_t test) {
    uint32_t cause = own_change(judge, test);
    if (cause != NO_CAUSE) {
        decision->because = format_string("%s; that is the test itself", judge->impact->causes[cause].change);
        decision->forced = true;
        decision_add_prospect(decision, NO_CAUSE, 1);
    }
    cause = spread_cause_of(judge->spread, judge->impact, &judge->spread->tests[test]);
    if (cause == NO_CAUSE)
        return;
    select_for(judge, decision, cause, "the test");
    add_direct_prospects(judge, decision, &judge->spread->recording->tests.scopes[test],
                         &judge->spread->tests[test]);
}

static void judge_setups(const Judge *judge, Decision *decision, uint32_t test) {
    const Recording *recording = judge->spread->recording;
    for (const Scope *setup = &recording->tests.scopes[test]; (setup = scope_around(recording, setup));) {
        size_t at = (size_t)(setup - recording->classes.scopes);
        if (judge->setup_causes[at] != NO_CAUSE) {
            select_for(judge, decision, judge->setup_causes[at], "the test's class set-up");
            add_direct_prospects(judge, decision, setup, &judge->spread->classes[at]);
        } else if (!decision->because && (setup->flags & SCOPE_INCOMPLETE)) {
            decision->because = format_string("the recording of the set-up of %s is incomplete", setup->name);
        }
    }
}

/* A class's annotations act on the tests nested in it, which need not run any of its code. */
static void judge_class(const Judge *judge, Decision *decision, uint32_t test) {
    const Suite *suite = judge->suite;
    for (uint32_t at = suite->tests[test].class_index; at != NO_CLASS; at = suite->classes[at].parent) {
        uint32_t type = graph_find_class(judge->impact->graph, text_of(suite->classes[at].name));
        if (type != NOT_IN_GRAPH && judge->impact->class_causes[type] != NO_CAUSE)
            select_for(judge, decision, judge->impact->class_causes[type], "the test");
    }
}

static void judge_test(const Judge *judge, Decision *decision, uint32_t index) {
    const SuiteTest *test = &judge->suite->tests[index];
    decision->removed = test_is_removed(judge->impact->graph, test->name);
    if (decision->removed)
        return;
    judge_own_code(judge, decision, index);
    judge_setups(judge, decision, index);
    judge_class(judge, decision, index);
    if (!decision->because && judge->impact->everything)
        decision->because = copy_string(judge->impact->everything);
    if (!decision->because && test->keep != KEEP_NOT_FORCED)
        decision->because = format_string("it %s", keep_reason_phrase(test->keep));
    decision->forced |= test->keep != KEEP_NOT_FORCED;
    decision_add_prospect(decision, NO_CAUSE, test->failed_last_time ? 1 : CHANCE_IF_UNKNOWN);
}

void decisions_complete_ordered_classes(Decision *decisions, const Suite *suite) {
    const SuiteTest **selected = NEW_ARRAY(const SuiteTest *, suite->class_count);
    for (uint32_t test = suite->test_count; test-- > 0;)
        if (decisions[test].because && suite_ordered_class(suite, test) != NO_CLASS)
            selected[suite_ordered_class(suite, test)] = &suite->tests[test];
    for (uint32_t test = 0; test < suite->test_count; test++) {
        uint32_t ordered = suite_ordered_class(suite, test);
        if (!decisions[test].because && ordered != NO_CLASS && selected[ordered])
            decisions[test].because = format_string("its class runs in a declared order, and %s is selected",
                                                    selected[ordered]->name);
    }
    free((void *)selected);
}

void decisions_make(Decision *decisions, const Suite *suite, Spread *spread, const Impact *impact) {
    const Recording *recording = spread->recording;
    const PathTable *contexts = &recording->tree->contexts;
    Judge judge = {suite, spread, impact, NEW_ARRAY(uint32_t, recording->classes.count),
                   NEW_ARRAY(uint32_t, contexts->count)};
    for (uint32_t i = 0; i < recording->classes.count; i++)
        judge.setup_causes[i] = spread_cause_of(spread, impact, &spread->classes[i]);
    for (uint32_t node = 1; node < contexts->count; node++)
        judge.depths[node] = judge.depths[contexts->nodes[node].parent] + 1;
    for (uint32_t test = 0; test < suite->test_count; test++)
        judge_test(&judge, &decisions[test], test);
    free(judge.setup_causes);
    free(judge.depths);
}
