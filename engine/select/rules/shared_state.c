/* Whatever an affected actor wrote may differ, or no longer be written, so its readers are affected, in
 * whatever order they ran. State that never changed spreads nothing. Assumes that a pool, which may be
 * emptied at any time, holds only what was made below a method that names it. */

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

/* The methods that name a pool; none for any other state. */
static IdSet users_of_pool(const Impact *impact, uint32_t subject) {
    uint32_t field =
        name_table_find(&impact->graph->field_names, text_of(impact->recording->subjects.all[subject].name));
    if (field == NOT_IN_GRAPH || !state_is_pool(impact, subject))
        return (IdSet){0};
    return id_set_of(impact->graph->fields[field].readers.ids, impact->graph->fields[field].readers.count);
}

static void spread_from(Impact *impact, uint32_t subject) {
    const IdList *writers = &impact->actors->writers[subject];
    IdSet pool_users = users_of_pool(impact, subject);
    uint32_t cause = NO_CAUSE;
    Modules modules = 0;
    bool is_certain = false;
    for (size_t i = 0; i < writers->count; i++) {
        const Actor *writer = &impact->actors->all[writers->ids[i]];
        uint32_t own = impact->findings[writers->ids[i]].cause;
        if (own == NO_CAUSE || (pool_users.count > 0 && !ran_marked_code_below(impact, writer, pool_users)))
            continue;
        cause = cause_more_direct(cause, own);
        modules |= writer->modules;
        is_certain |= !actor_used(writer, USE_MAY_HAVE_CHANGED, subject);
    }
    id_set_release(&pool_users);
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
