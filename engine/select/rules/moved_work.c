/* Work that a test did in one recorded run and not in another is done once, by whoever comes first, wherever
 * its result is kept. Two orders show only the first and the last user, so it belongs to all that ran the
 * code above it. Assumes that the other users come the same way as one of those two. */

#include "select/rules/rules.h"
#include "support/memory.h"

static uint32_t cause_of(const Impact *impact, uint32_t method) {
    return cause_more_direct(impact->edit_causes[method], impact->method_causes[method]);
}

/* What it did in some of its executions only. */
static IdSet unsteady(const Actor *actor, UseKind kind) {
    IdSet all = {0};
    for (uint32_t i = 0; i < actor->execution_count; i++)
        id_set_add_all(&all, actor->executions[i].used[kind]);
    IdSet steady = id_set_copy(all);
    for (uint32_t i = 0; i < actor->execution_count; i++)
        if (!actor->executions[i].time_only)
            id_set_retain(&steady, actor->executions[i].used[kind]);
    IdSet rest = id_set_difference(all, steady);
    id_set_release(&all);
    id_set_release(&steady);
    return rest;
}

static void mark_site(Impact *impact, uint32_t method, uint32_t cause) {
    const GraphMethod *site = &impact->graph->methods[method];
    if (impact->method_causes[method] == NO_CAUSE)
        impact_mark_method(
            impact, method,
            impact_derive_cause(
                impact, cause,
                format_string("ran %s.%.*s, which does that only for the first test that needs it",
                              impact->graph->classes[site->owner].name, TEXT_ARGS(site->name))));
}

/* Test code has no paths, so any of it may lie above the work, as may whatever can hand the work to a
 * library. */
static void mark_sites_in_test_code(Impact *impact, const Actor *actor, uint32_t work, uint32_t cause) {
    const GraphMethod *method = &impact->graph->methods[work];
    const IdList *leading =
        method->callers.count ? &method->callers : &impact->graph->classes[method->owner].mentioned_by;
    for (size_t i = 0; i < leading->count; i++)
        mark_site(impact, leading->ids[i], cause);
    for (uint32_t i = 0; i < actor->test_code.count; i++)
        mark_site(impact, actor->test_code.ids[i], cause);
}

static void spread_from(Impact *impact, const Actor *actor) {
    const CallTree *tree = impact->recording->tree;
    const Node *nodes = tree->contexts.nodes;
    const uint32_t *method_of = impact->actors->method_of;
    IdSet moved = unsteady(actor, USE_NODES), helpers = unsteady(actor, USE_METHODS),
          branches = unsteady(actor, USE_BRANCHES);
    for (uint32_t i = 0; i < moved.count; i++) {
        uint32_t top = moved.ids[i], cause = cause_of(impact, method_of[nodes[top].method]);
        while (cause != NO_CAUSE && id_set_has(moved, nodes[top].parent))
            top = nodes[top].parent;
        if (cause != NO_CAUSE && nodes[top].parent != ROOT_NODE)
            mark_site(impact, method_of[nodes[nodes[top].parent].method], cause);
        else if (cause != NO_CAUSE)
            mark_sites_in_test_code(impact, actor, method_of[nodes[top].method], cause);
    }
    for (uint32_t i = 0; i < helpers.count; i++)
        if (cause_of(impact, method_of[helpers.ids[i]]) != NO_CAUSE)
            mark_sites_in_test_code(impact, actor, method_of[helpers.ids[i]],
                                    cause_of(impact, method_of[helpers.ids[i]]));
    for (uint32_t i = 0; i < branches.count; i++) {
        uint32_t method = method_of[tree->branches.all[branches.ids[i]].method];
        if (impact->edit_causes[method] != NO_CAUSE)
            mark_site(impact, method, impact->edit_causes[method]);
    }
    id_set_release(&moved);
    id_set_release(&helpers);
    id_set_release(&branches);
}

static void spread(Impact *impact) {
    for (uint32_t i = 0; i < impact->actors->first[ACTOR_INITIALIZER]; i++)
        if (impact->findings[i].cause != NO_CAUSE && impact->actors->all[i].execution_count > 1)
            spread_from(impact, &impact->actors->all[i]);
}

const Rule rule_moved_work = {"moved-work", .spread = spread};
