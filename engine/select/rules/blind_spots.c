/* Unknown means run. After any change, an actor whose recording is incomplete is affected. If the impact
 * reaches code that was left out of the recording or could not be rewritten, the JVMs that can see it run
 * whole. Assumes nothing. */

#include "classfile/prefixes.h"
#include "select/rules/rules.h"
#include "support/memory.h"

static void start(Impact *impact) {
    for (uint32_t i = 0; i < impact->actors->count && impact->changes.count > 0; i++) {
        const Actor *actor = &impact->actors->all[i];
        /* What runs outside the tests has no proper end, and no threads of its own. */
        uint32_t doubts =
            actor->kind == ACTOR_OUTSIDE ? SCOPE_HIT_MEMORY_CAP | SCOPE_AGENT_TROUBLE : SCOPE_INCOMPLETE;
        if (!(actor->flags & doubts) || impact->findings[i].cause != NO_CAUSE)
            continue;
        const char *what = actor->kind == ACTOR_INITIALIZER ? "the static initializer of "
                           : actor->kind == ACTOR_OUTSIDE   ? "what ran outside the tests"
                                                            : "";
        uint32_t cause =
            impact_add_cause(impact, format_string("the recording of %s%s is incomplete", what, actor->name));
        impact_mark_actor(impact, i,
                          impact_derive_cause(impact, cause, copy_string("may depend on any change")));
    }
}

static uint32_t cause_of(const Impact *impact, uint32_t method) {
    return cause_more_direct(impact->method_causes[method], impact->edit_causes[method]);
}

static void give_up(Impact *impact, uint32_t cause, uint32_t type, const char *problem) {
    impact_run_jvms_with_class(impact, type,
                               format_string("%s, and %s %s", impact->causes[cause].change,
                                             impact->graph->classes[type].name, problem));
}

static bool gap_covers(const Gap *gap, const GraphMethod *method) {
    /* The descriptor follows the name in the graph's key. */
    return gap->method[0] == '\0' || strcmp(gap->method, method->name.chars) == 0;
}

static void check_gap(Impact *impact, const Gap *gap) {
    const ClassGraph *graph = impact->graph;
    uint32_t owner = graph_find_class(graph, text_of(gap->class_name));
    for (size_t i = 0; owner != NOT_IN_GRAPH && i < graph->classes[owner].methods.count; i++) {
        uint32_t method = graph->classes[owner].methods.ids[i];
        if (cause_of(impact, method) != NO_CAUSE && gap_covers(gap, &graph->methods[method]))
            give_up(impact, cause_of(impact, method), owner, "could not be recorded");
    }
}

static bool is_left_out(const Recording *recording, const GraphClass *type) {
    for (uint32_t i = 0; i < recording->jvm_count; i++) {
        const Jvm *jvm = &recording->jvms[i];
        const char *include = jvm_property(jvm, "include");
        if (!jvm->time_only && prefixes_leave_out(*include ? include : NULL, jvm_property(jvm, "exclude"),
                                                  text_of(type->name), type->is_test_code))
            return true;
    }
    return false;
}

static void finish(Impact *impact) {
    const Recording *recording = impact->recording;
    for (uint32_t i = 0; i < recording->gap_count; i++)
        check_gap(impact, &recording->gaps[i]);
    for (uint32_t i = 0; i < impact->graph->class_names.count; i++) {
        const GraphClass *type = &impact->graph->classes[i];
        uint32_t cause = NO_CAUSE;
        for (size_t j = 0; j < type->methods.count; j++)
            cause = cause_more_direct(cause, cause_of(impact, type->methods.ids[j]));
        if (cause != NO_CAUSE && is_left_out(recording, type))
            give_up(impact, cause, i, "was left out of the recording by include= or exclude=");
    }
}

const Rule rule_blind_spots = {"blind-spot", .start = start, .finish = finish};
