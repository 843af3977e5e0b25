/* Whatever an affected actor wrote may differ, or no longer be written, so its readers are affected, in
 * whatever order they ran. State that never changed spreads nothing. Assumes that a pool, or a cache that
 * very many tests read, holds only what was made below the methods that fill it. */

#include "select/rules/rules.h"
#include "select/rules/state.h"

static bool is_marked(const Impact *impact, uint32_t method) {
    return impact->method_causes[method] != NO_CAUSE || impact->edit_causes[method] != NO_CAUSE;
}

static bool ran_marked_code_below(const Impact *impact, const Actor *writer, IdSet users) {
    const Node *nodes = impact->recording->tree->contexts.nodes;
    const uint32_t *method_of = impact->actors->method_of;
    for (uint32_t i = 0; i < writer->execution_count; i++) {
        IdSet reached = writer->executions[i].used[USE_NODES];
        for (uint32_t j = 0; j < reached.count; j++) {
            uint32_t node =
                is_marked(impact, method_of[nodes[reached.ids[j]].method]) ? reached.ids[j] : ROOT_NODE;
            for (; node != ROOT_NODE; node = nodes[node].parent)
                if (id_set_has(users, method_of[nodes[node].method]))
                    return true;
        }
    }
    /* Test code and initializers have no paths, so all that they ran may lie below. */
    return id_set_count_common(writer->execution_count ? writer->test_code : writer->methods, users) > 0;
}

static void spread_from(Impact *impact, uint32_t subject) {
    const IdList *writers = &impact->actors->writers[subject];
    bool is_written = false;
    for (size_t i = 0; i < writers->count; i++)
        is_written |= impact->findings[writers->ids[i]].cause != NO_CAUSE;
    IdSet fillers =
        is_written && state_fills_itself(impact, subject) ? state_fillers(impact, subject) : (IdSet){0};
    uint32_t cause = NO_CAUSE;
    Modules modules = 0;
    bool is_certain = false;
    for (size_t i = 0; i < writers->count; i++) {
        const Actor *writer = &impact->actors->all[writers->ids[i]];
        uint32_t own = impact->findings[writers->ids[i]].cause;
        bool is_news = cause_more_direct(cause, own) != cause || (writer->modules & ~modules) || !is_certain;
        if (own == NO_CAUSE || !is_news ||
            (fillers.count > 0 && !ran_marked_code_below(impact, writer, fillers)))
            continue;
        cause = cause_more_direct(cause, own);
        modules |= writer->modules;
        is_certain |= !actor_used(writer, USE_MAY_HAVE_CHANGED, subject);
    }
    id_set_release(&fillers);
    bool is_too_large = !is_certain && impact->recording->subjects.all[subject].kind != SUBJECT_THREAD;
    if (cause != NO_CAUSE)
        state_mark_readers(impact, subject, modules, cause,
                           is_too_large ? "is too large to watch and may hold a result of that"
                                        : "may hold a result of that");
}

static void spread(Impact *impact) {
    for (uint32_t i = 0; i < impact->recording->subjects.count; i++)
        if (impact->actors->writers[i].count > 0)
            spread_from(impact, i);
}

const Rule rule_shared_state = {"shared-state", .spread = spread};
