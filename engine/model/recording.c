#include "model/recording.h"

#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

static void release_uses(IdSet *jvms, IdSet used[USE_KIND_COUNT], IdSet *initializers, IdSet *loadings) {
    id_set_release(loadings);
    id_set_release(jvms);
    id_set_release(initializers);
    for (int kind = 0; kind < USE_KIND_COUNT; kind++)
        id_set_release(&used[kind]);
}

static void release_executions(Scope *scope, uint32_t count) {
    for (Execution *at = scope->executions; at < scope->executions + count; at++)
        release_uses(&at->jvms, at->used, &at->initializers, &at->loadings);
}

static void keep_latest(ScopeList *list) {
    for (Scope *scope = list->scopes; scope < list->scopes + list->count; scope++) {
        release_executions(scope, scope->execution_count - 1);
        scope->executions[0] = scope->executions[scope->execution_count - 1];
        *scope =
            (Scope){scope->name, scope->former_name, scope->parent, scope->executions, .execution_count = 1};
        scope_summarize(scope);
    }
}

void recording_keep_latest(Recording *recording) {
    keep_latest(&recording->tests);
    keep_latest(&recording->classes);
    recording->partial = false;
}

static void scope_release(Scope *scope) {
    release_executions(scope, scope->execution_count);
    free(scope->executions);
    free(scope->former_name);
}

static void scope_list_release(ScopeList *list) {
    for (uint32_t i = 0; i < list->count; i++)
        scope_release(&list->scopes[i]);
    free(list->scopes);
    name_table_release(&list->names);
}

void jvm_release(Jvm *jvm) {
    for (uint32_t i = 0; i < jvm->property_count; i++) {
        free(jvm->properties[i].key);
        free(jvm->properties[i].value);
    }
    for (uint32_t i = 0; i < jvm->location_count; i++) {
        free(jvm->locations[i].path);
        id_set_release(&jvm->locations[i].directories);
    }
    for (uint32_t i = 0; i < jvm->trouble_count; i++)
        free(jvm->troubles[i]);
    free(jvm->properties);
    free(jvm->locations);
    free(jvm->troubles);
    free(jvm->file);
    *jvm = (Jvm){0};
}

void recording_release(Recording *recording) {
    scope_list_release(&recording->tests);
    scope_list_release(&recording->classes);
    scope_list_release(&recording->once);
    scope_release(&recording->outside);
    for (uint32_t i = 0; i < recording->find_count; i++) {
        free(recording->finds[i].class_name);
        free(recording->finds[i].tests);
    }
    free(recording->finds);
    subjects_release(&recording->subjects);
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        jvm_release(&recording->jvms[i]);
    for (uint32_t i = 0; i < recording->initializer_count; i++)
        release_uses(&recording->initializers[i].jvms, recording->initializers[i].used,
                     &recording->initializers[i].initializers, &recording->initializers[i].loadings);
    for (uint32_t i = 0; i < recording->loading_count; i++) {
        free(recording->loadings[i].first_class);
        id_set_release(&recording->loadings[i].loadings);
    }
    free(recording->loadings);
    for (uint32_t i = 0; i < recording->gap_count; i++) {
        free(recording->gaps[i].class_name);
        free(recording->gaps[i].method);
        free(recording->gaps[i].reason);
    }
    for (uint32_t i = 0; i < recording->source_count; i++)
        listing_release(&recording->sources[i].listing);
    for (uint32_t i = 0; i < recording->version_count; i++)
        id_set_release(&recording->versions[i].sources);
    if (recording->owns_tree) {
        call_tree_release(recording->tree);
        free(recording->tree);
    }
    free(recording->jvms);
    free(recording->initializers);
    free(recording->gaps);
    free(recording->sources);
    free(recording->versions);
    name_table_release(&recording->source_keys);
    free(recording->label);
    *recording = (Recording){0};
}

const char *jvm_property(const Jvm *jvm, const char *key) {
    for (uint32_t i = 0; i < jvm->property_count; i++)
        if (strcmp(jvm->properties[i].key, key) == 0)
            return jvm->properties[i].value;
    return "";
}

bool jvm_sees(const Recording *recording, const Jvm *jvm, const CodeSource *source) {
    assert(source >= recording->sources && source < recording->sources + recording->source_count);
    return id_set_has(recording->versions[jvm->version].sources, (uint32_t)(source - recording->sources));
}

bool jvm_observed(const Jvm *jvm, const char *what) {
    Text list = text_of(jvm_property(jvm, "observed"));
    for (Text one; text_split(&list, ',', &one);)
        if (text_is(one, what))
            return true;
    return false;
}

const Scope *scope_named(const ScopeList *list, const char *name) {
    uint32_t index = name_table_find(&list->names, text_of(name));
    return index == NO_SCOPE ? NULL : &list->scopes[index];
}

const Scope *scope_around(const Recording *recording, const Scope *scope) {
    assert(scope->parent == NO_SCOPE || scope->parent < recording->classes.count);
    return scope->parent == NO_SCOPE ? NULL : &recording->classes.scopes[scope->parent];
}

IdSet scope_all_used(const Scope *scope, UseKind kind) {
    IdSet all = {0};
    for (uint32_t i = 0; i < scope->execution_count; i++)
        id_set_add_all(&all, scope->executions[i].used[kind]);
    return all;
}

IdSet scope_all_nodes(const Scope *scope) {
    return scope_all_used(scope, USE_NODES);
}

IdSet scope_stable_nodes(const Scope *scope) {
    IdSet nodes = scope_all_nodes(scope);
    for (uint32_t i = 0; i < scope->execution_count; i++)
        if (!scope->executions[i].time_only)
            id_set_retain(&nodes, scope->executions[i].used[USE_NODES]);
    return nodes;
}

bool scope_is_complete(const Scope *scope) {
    return scope->has_paths && !(scope->flags & SCOPE_INCOMPLETE);
}

const char *scope_outcome_name(const Scope *scope) {
    static const char *const names[] = {"skipped", "aborted", "passed", "failed"};
    assert(scope->execution_count > 0);
    bool cut_short = scope->executions[scope->execution_count - 1].flags & SCOPE_CUT_SHORT;
    return cut_short && scope->outcome != OUTCOME_FAILED ? "cut_short" : names[scope->outcome];
}

/* Which executions say most about the cost: one that ran to its end, and then one without probes. */
static int cost_rank(const Execution *execution) {
    bool whole = execution->outcome == OUTCOME_PASSED && !(execution->flags & SCOPE_CUT_SHORT);
    return 2 * whole + execution->time_only;
}

static int compare_costs(const void *a, const void *b) {
    int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
    return (x > y) - (x < y);
}

static int64_t median_cost(const Scope *scope) {
    int64_t *costs = NEW_ARRAY(int64_t, scope->execution_count);
    size_t count = 0;
    int best = 0;
    for (uint32_t i = 0; i < scope->execution_count; i++) {
        int rank = cost_rank(&scope->executions[i]);
        if (rank > best) {
            best = rank;
            count = 0;
        }
        if (rank == best)
            costs[count++] = scope->executions[i].cost_ns;
    }
    qsort(costs, count, sizeof *costs, compare_costs);
    int64_t median = count ? (costs[(count - 1) / 2] + costs[count / 2]) / 2 : 0;
    free(costs);
    return median;
}

void scope_summarize(Scope *scope) {
    bool passed = false, failed = false;
    for (uint32_t i = 0; i < scope->execution_count; i++) {
        const Execution *execution = &scope->executions[i];
        passed |= execution->outcome == OUTCOME_PASSED;
        failed |= execution->outcome == OUTCOME_FAILED;
        scope->outcome = execution->outcome;
        scope->flaky |= execution->flaky || (passed && failed);
        scope->has_paths |= !execution->time_only;
        scope->flags |= execution->flags;
    }
    scope->cost_ns = median_cost(scope);
}
