/* Work that a test did in one recorded run and not in another is done once, by whoever comes first, wherever
 * its result is kept. Two orders show only the first and the last user, so it belongs to all that ran the
 * code above it. Assumes that the other users come the same way as one of those two. */

#include "select/rules/moved_work.h"

#include "select/rules/rules.h"
#include "support/memory.h"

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

/* The teacher's recording shows what moved, and the marks go into the impact. They may be the same. */
typedef struct {
    Impact *impact;
    const Impact *teacher;
} Lesson;

/* From the teacher's graph to the impact's, or NOT_IN_GRAPH. */
static uint32_t translate(Lesson lesson, uint32_t method) {
    if (lesson.impact == lesson.teacher)
        return method;
    const GraphMethod *taught = &lesson.teacher->graph->methods[method];
    ClassGraph *graph = lesson.impact->graph;
    uint32_t owner = graph_find_class(graph, text_of(lesson.teacher->graph->classes[taught->owner].name));
    return owner == NOT_IN_GRAPH ? owner : graph_find_method(graph, owner, taught->name, taught->descriptor);
}

static uint32_t cause_of(Lesson lesson, uint32_t taught, bool only_edits) {
    uint32_t method = translate(lesson, taught);
    return method == NOT_IN_GRAPH
               ? NO_CAUSE
               : cause_more_direct(lesson.impact->edit_causes[method],
                                   only_edits ? NO_CAUSE : lesson.impact->method_causes[method]);
}

static void mark_site(Lesson lesson, uint32_t taught, uint32_t cause) {
    Impact *impact = lesson.impact;
    uint32_t method = translate(lesson, taught);
    if (method == NOT_IN_GRAPH || impact->method_causes[method] != NO_CAUSE)
        return;
    const GraphMethod *site = &impact->graph->methods[method];
    impact_mark_method(impact, method,
                       impact_derive_cause(
                           impact, cause,
                           format_string("ran %s.%.*s, which does that only for the first test that needs it",
                                         impact->graph->classes[site->owner].name, TEXT_ARGS(site->name))));
}

/* Test code has no paths, so any of it may lie above the work, as may whatever can hand the work to a
 * library. */
static void mark_sites_in_test_code(Lesson lesson, const Actor *actor, uint32_t work, uint32_t cause) {
    const ClassGraph *graph = lesson.teacher->graph;
    const GraphMethod *method = &graph->methods[work];
    const IdList *leading =
        method->callers.count ? &method->callers : &graph->classes[method->owner].mentioned_by;
    for (size_t i = 0; i < leading->count; i++)
        mark_site(lesson, leading->ids[i], cause);
    for (uint32_t i = 0; i < actor->test_code.count; i++)
        mark_site(lesson, actor->test_code.ids[i], cause);
}

static void spread_from(Lesson lesson, const Actor *actor) {
    const CallTree *tree = lesson.teacher->recording->tree;
    const Node *nodes = tree->contexts.nodes;
    const uint32_t *method_of = lesson.teacher->actors->method_of;
    IdSet moved = unsteady(actor, USE_NODES), helpers = unsteady(actor, USE_METHODS),
          branches = unsteady(actor, USE_BRANCHES);
    for (uint32_t i = 0; i < moved.count; i++) {
        uint32_t top = moved.ids[i], cause = cause_of(lesson, method_of[nodes[top].method], false);
        while (cause != NO_CAUSE && id_set_has(moved, nodes[top].parent))
            top = nodes[top].parent;
        if (cause != NO_CAUSE && nodes[top].parent != ROOT_NODE)
            mark_site(lesson, method_of[nodes[nodes[top].parent].method], cause);
        else if (cause != NO_CAUSE)
            mark_sites_in_test_code(lesson, actor, method_of[nodes[top].method], cause);
    }
    for (uint32_t i = 0; i < helpers.count; i++) {
        uint32_t cause = cause_of(lesson, method_of[helpers.ids[i]], false);
        if (cause != NO_CAUSE)
            mark_sites_in_test_code(lesson, actor, method_of[helpers.ids[i]], cause);
    }
    for (uint32_t i = 0; i < branches.count; i++) {
        uint32_t method = method_of[tree->branches.all[branches.ids[i]].method],
                 cause = cause_of(lesson, method, true);
        if (cause != NO_CAUSE)
            mark_site(lesson, method, cause);
    }
    id_set_release(&moved);
    id_set_release(&helpers);
    id_set_release(&branches);
}

void moved_work_apply(Impact *impact, const Impact *teacher) {
    impact->rule = rule_moved_work.name;
    for (uint32_t i = 0; i < teacher->actors->first[ACTOR_INITIALIZER] && impact->changes.count > 0; i++)
        if ((impact != teacher || impact->findings[i].cause != NO_CAUSE) &&
            teacher->actors->all[i].execution_count > 1)
            spread_from((Lesson){impact, teacher}, &teacher->actors->all[i]);
}

static void spread(Impact *impact) {
    moved_work_apply(impact, impact);
}

const Rule rule_moved_work = {"moved-work", .spread = spread};
