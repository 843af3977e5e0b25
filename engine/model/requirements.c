#include "model/requirements.h"

#include "model/tree_order.h"
#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

void requirements_init(Requirements *requirements, const CallTree *tree, Criterion criterion) {
    *requirements = (Requirements){.tree = tree, .criterion = criterion};
    for (CriterionKind kind = 0; kind < CRITERION_KIND_COUNT; kind++)
        if (criterion_has(criterion, kind))
            call_keys_init(&requirements->parts[requirements->part_count++], tree, kind, criterion.depth);
}

void requirements_release(Requirements *requirements) {
    for (uint32_t part = 0; part < requirements->part_count; part++)
        call_keys_release(&requirements->parts[part]);
    id_list_release(&requirements->scratch);
    *requirements = (Requirements){0};
}

/* The kinds take turns, so that a key stays the same while the tree grows. */
static uint32_t key_of(const Requirements *requirements, uint32_t part, uint32_t id) {
    return id * requirements->part_count + part;
}

static uint32_t part_size(const Requirements *requirements, uint32_t part) {
    return call_keys_paths(&requirements->parts[part])->count;
}

uint32_t requirements_key_count(const Requirements *requirements) {
    uint32_t most = 0;
    for (uint32_t part = 0; part < requirements->part_count; part++)
        most = part_size(requirements, part) > most ? part_size(requirements, part) : most;
    return key_of(requirements, 0, most);
}

Requirement requirement_at(const Requirements *requirements, uint32_t key) {
    const CallKeys *part = &requirements->parts[key % requirements->part_count];
    Requirement requirement = {
        .kind = part->kind, .paths = call_keys_paths(part), .id = key / requirements->part_count};
    assert(requirement.id < requirement.paths->count);
    requirement.method = requirement.paths->nodes[requirement.id].method;
    return requirement;
}

char *requirement_name(const Requirements *requirements, uint32_t key) {
    Requirement requirement = requirement_at(requirements, key);
    return call_tree_path_name(requirements->tree, requirement.paths, requirement.id);
}

IdList requirements_in_order(const Requirements *requirements) {
    IdList keys = {0};
    for (uint32_t part = 0; part < requirements->part_count; part++) {
        TreeOrder order = tree_order_of(requirements->tree, call_keys_paths(&requirements->parts[part]));
        for (uint32_t rank = 1; rank < part_size(requirements, part); rank++)
            id_list_push(&keys, key_of(requirements, part, order.node_at[rank]));
        tree_order_release(&order);
    }
    return keys;
}

IdSet requirements_of(Requirements *requirements, const Execution *execution) {
    IdList *keys = &requirements->scratch;
    for (uint32_t part = 0; part < requirements->part_count; part++) {
        size_t start = keys->count;
        call_keys_list(&requirements->parts[part], execution, keys);
        for (size_t i = start; i < keys->count; i++)
            keys->ids[i] = key_of(requirements, part, keys->ids[i]);
    }
    return id_list_take_set(keys);
}

static IdSet combined(Requirements *requirements, const Scope *scope, void (*combine)(IdSet *, IdSet)) {
    IdSet result = {0};
    bool first = true;
    for (uint32_t i = 0; i < scope->execution_count; i++) {
        if (scope->executions[i].time_only)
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
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++) {
            IdSet keys = keys_of(requirements, &lists[list]->scopes[i]);
            for (uint32_t k = 0; k < keys.count; k++)
                holders[keys.ids[k]]++;
            id_set_release(&keys);
        }
    }
    return holders;
}
