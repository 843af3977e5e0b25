#include "select/decisions.h"

#include "support/memory.h"

#include <stdlib.h>

/* These decide only the order. A changed method is less likely to show the more calls lie above it. */
static const double CHANCE_IF_CALLED = 0.5, CHANCE_IF_INDIRECT = 0.02, CHANCE_IF_UNKNOWN = 0.002;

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

static void add_if_edited(Decision *decision, const Impact *impact, uint32_t method, double chance) {
    if (impact->edit_causes[method] != NO_CAUSE)
        decision_add_prospect(decision, impact->edit_causes[method], chance);
}

/* `depths` is by node. */
static void add_prospects(Decision *decision, const Impact *impact, uint32_t index, const uint32_t *depths) {
    const Actor *actor = &impact->actors->all[index];
    const Node *nodes = impact->recording->tree->contexts.nodes;
    if (impact->findings[index].cause == NO_CAUSE)
        return;
    decision_add_prospect(decision, impact->causes[impact->findings[index].cause].root, CHANCE_IF_INDIRECT);
    for (uint32_t i = 0; i < actor->execution_count; i++) {
        IdSet reached = actor->executions[i].used[USE_NODES];
        for (uint32_t j = 0; j < reached.count; j++)
            add_if_edited(decision, impact, impact->actors->method_of[nodes[reached.ids[j]].method],
                          CHANCE_IF_CALLED / depths[reached.ids[j]]);
    }
    for (uint32_t i = 0; i < actor->test_code.count; i++)
        add_if_edited(decision, impact, actor->test_code.ids[i], CHANCE_IF_CALLED);
}

/* The cause that made its own method change, if any. */
static uint32_t own_change(const Impact *impact, const Actor *test) {
    const char *name = strchr(test->name, '#');
    for (uint32_t i = 0; name && i < test->test_code.count; i++) {
        uint32_t method = test->test_code.ids[i];
        if (impact->edit_causes[method] != NO_CAUSE && text_is(impact->graph->methods[method].name, name + 1))
            return impact->edit_causes[method];
    }
    return NO_CAUSE;
}

static void give_reason(Decision *decision, const Impact *impact, uint32_t test) {
    const Finding *finding = &impact->findings[test];
    const Actor *actor = &impact->actors->all[test];
    uint32_t own = own_change(impact, actor), of_jvm = impact_cause_in_jvms(impact, actor);
    uint32_t index = own != NO_CAUSE              ? own
                     : finding->cause != NO_CAUSE ? finding->cause
                     : of_jvm != NO_CAUSE         ? of_jvm
                                                  : finding->demand;
    if (index == NO_CAUSE)
        return;
    const Cause *cause = &impact->causes[index];
    decision->rule = cause->rule;
    decision->change = index != finding->demand ? cause->change : NULL;
    if (own != NO_CAUSE) {
        decision->because = format_string("%s; that is the test itself", cause->change);
        decision->forced = true;
        decision_add_prospect(decision, NO_CAUSE, 1);
    } else if (finding->cause != NO_CAUSE) {
        decision->because =
            format_string("%s; the test%s %s", cause->change, finding->inherited ? "'s class set-up" : "",
                          cause->link ? cause->link : "ran it");
    } else {
        decision->because = copy_string(cause->change);
    }
}

void decisions_complete_ordered_classes(Decision *decisions, const Suite *suite) {
    const SuiteTest **selected = NEW_ARRAY(const SuiteTest *, suite->class_count);
    for (uint32_t test = suite->test_count; test-- > 0;)
        if (decisions[test].because && suite_ordered_class(suite, test) != NO_CLASS)
            selected[suite_ordered_class(suite, test)] = &suite->tests[test];
    for (uint32_t test = 0; test < suite->test_count; test++) {
        uint32_t ordered = suite_ordered_class(suite, test);
        if (decisions[test].because || ordered == NO_CLASS || !selected[ordered])
            continue;
        decisions[test].because =
            format_string("its class runs in a declared order, and %s is selected", selected[ordered]->name);
        decisions[test].rule = "declared-order";
    }
    free((void *)selected);
}

void decisions_make(Decision *decisions, const Impact *impact, const bool *wanted) {
    const PathTable *contexts = &impact->recording->tree->contexts;
    uint32_t *depths = NEW_ARRAY(uint32_t, contexts->count);
    for (uint32_t node = 1; node < contexts->count; node++)
        depths[node] = depths[contexts->nodes[node].parent] + 1;
    for (uint32_t i = 0; i < impact->suite->test_count; i++) {
        const SuiteTest *test = &impact->suite->tests[i];
        Decision *decision = &decisions[i];
        if (!wanted[i])
            continue;
        decision->forced = impact->findings[i].forced;
        decision->in_order = impact->findings[i].in_order;
        give_reason(decision, impact, i);
        for (uint32_t at = i; at != NO_ACTOR; at = impact->actors->all[at].around)
            add_prospects(decision, impact, at, depths);
        decision_add_prospect(decision, NO_CAUSE, test->failed_last_time ? 1 : CHANCE_IF_UNKNOWN);
    }
    free(depths);
}
