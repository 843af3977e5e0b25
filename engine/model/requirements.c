#include "model/requirements.h"

#include "model/tree_order.h"
#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

void requirements_init(Requirements *requirements, const CallTree *tree, Criterion criterion) {
    *requirements = (Requirements){.tree = tree, .criterion = criterion};
    for (CriterionKind kind = 0; kind < CRITERION_BRANCH; kind++)
        if (criterion_has(criterion, kind))
            call_keys_init(&requirements->calls[requirements->call_count++], tree, kind, criterion.depth);
    requirements->part_count = requirements->call_count + criterion_has(criterion, CRITERION_BRANCH);
}

void requirements_release(Requirements *requirements) {
    for (uint32_t part = 0; part < requirements->call_count; part++)
        call_keys_release(&requirements->calls[part]);
    id_list_release(&requirements->scratch);
    *requirements = (Requirements){0};
}

/* The kinds take turns, so that a key stays the same while the tree grows. */
static uint32_t key_of(const Requirements *requirements, uint32_t part, uint32_t id) {
    return id * requirements->part_count + part;
}

static void turn_into_keys(const Requirements *requirements, uint32_t part, IdList *list, size_t start) {
    for (size_t i = start; i < list->count; i++)
        list->ids[i] = key_of(requirements, part, list->ids[i]);
}

static uint32_t part_size(const Requirements *requirements, uint32_t part) {
    return part < requirements->call_count ? call_keys_paths(&requirements->calls[part])->count
                                           : branch_key_count(requirements->tree);
}

uint32_t requirements_key_count(const Requirements *requirements) {
    uint32_t most = 0;
    for (uint32_t part = 0; part < requirements->part_count; part++)
        most = part_size(requirements, part) > most ? part_size(requirements, part) : most;
    return key_of(requirements, 0, most);
}

Requirement requirement_at(const Requirements *requirements, uint32_t key) {
    uint32_t part = key % requirements->part_count, id = key / requirements->part_count;
    assert(id < part_size(requirements, part));
    if (part == requirements->call_count)
        return (Requirement){
            .kind = CRITERION_BRANCH, .id = id, .method = branch_key_method(requirements->tree, id)};
    const PathTable *paths = call_keys_paths(&requirements->calls[part]);
    return (Requirement){requirements->calls[part].kind, paths, id, paths->nodes[id].method};
}

char *requirement_name(const Requirements *requirements, uint32_t key) {
    const CallTree *tree = requirements->tree;
    Requirement requirement = requirement_at(requirements, key);
    if (requirement.paths)
        return call_tree_path_name(tree, requirement.paths, requirement.id);
    char *label = branch_key_label(tree, requirement.id);
    char *name = format_string("%s;%s", tree->methods[requirement.method].frame, label);
    free(label);
    return name;
}

static void list_in_order(const CallKeys *calls, IdList *list) {
    const PathTable *paths = call_keys_paths(calls);
    TreeOrder order = tree_order_of(calls->tree, paths);
    for (uint32_t rank = 1; rank < paths->count; rank++)
        id_list_push(list, order.node_at[rank]);
    tree_order_release(&order);
}

IdList requirements_in_order(const Requirements *requirements) {
    IdList keys = {0};
    for (uint32_t part = 0; part < requirements->part_count; part++) {
        size_t start = keys.count;
        if (part < requirements->call_count)
            list_in_order(&requirements->calls[part], &keys);
        else
            branch_keys_list_in_order(requirements->tree, &keys);
        turn_into_keys(requirements, part, &keys, start);
    }
    return keys;
}

IdSet requirements_of(Requirements *requirements, const Execution *execution) {
    IdList *keys = &requirements->scratch;
    for (uint32_t part = 0; part < requirements->part_count; part++) {
        size_t start = keys->count;
        if (part < requirements->call_count)
            call_keys_list(&requirements->calls[part], execution, keys);
        else
            branch_keys_list(requirements->tree, execution, keys);
        turn_into_keys(requirements, part, keys, start);
    }
    return id_list_take_set(keys);
}

bool requirements_are_complete(const Requirements *requirements, const Scope *scope) {
    return scope_is_complete(scope) &&
           (!criterion_has(requirements->criterion, CRITERION_BRANCH) || scope_has_branches(scope));
}

static IdSet combined(Requirements *requirements, const Scope *scope, void (*combine)(IdSet *, IdSet)) {
    IdSet result = {0};
    bool first = true;
    /* A run without branches would make those of the other runs look unstable. */
    bool needs_branches =
        criterion_has(requirements->criterion, CRITERION_BRANCH) && scope_has_branches(scope);
    for (uint32_t i = 0; i < scope->execution_count; i++) {
        if (scope->executions[i].time_only ||
            (needs_branches && !execution_has_branches(&scope->executions[i])))
            continue;
        IdSet keys = requirements_of(requirements, &scope->executions[i]);
        if (first) {
            result = keys;
        } else {
            combine(&result, keys);
            id_set_release(&keys);
        }
        first = false;
    }
    return result;
}

IdSet requirements_stable(Requirements *requirements, const Scope *scope) {
    return combined(requirements, scope, id_set_retain);
}

IdSet requirements_ever(Requirements *requirements, const Scope *scope) {
    return combined(requirements, scope, id_set_add_all);
}

uint32_t *requirements_count_holders(Requirements *requirements, const Recording *recording,
                                     IdSet (*keys_of)(Requirements *, const Scope *)) {
    uint32_t *holders = NEW_ARRAY(uint32_t, requirements_key_count(requirements));
    const ScopeList *lists[] = {&recording->tests, &recording->classes, &recording->once};
    for (size_t list = 0; list < sizeof lists / sizeof(ScopeList *); list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++) {
            IdSet keys = keys_of(requirements, &lists[list]->scopes[i]);
            for (uint32_t k = 0; k < keys.count; k++)
                holders[keys.ids[k]]++;
            id_set_release(&keys);
        }
    }
    return holders;
}
