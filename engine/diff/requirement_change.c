#include "diff/requirement_change.h"

#include "diff/stability.h"
#include "support/memory.h"

#include <stdlib.h>

static void add_name(RequirementNames *list, char *name) {
    RESERVE(list->names, list->capacity, list->count + 1);
    list->names[list->count++] = name;
}

RequirementChange compare_requirements(const Nights *nights, Criterion criterion) {
    const MethodBodies *now = nights_bodies(nights, nights_new(nights));
    IdSet edited = methods_changed(nights_bodies(nights, nights_old_with_paths(nights)), now);
    Requirements requirements;
    requirements_init(&requirements, &nights->tree, criterion);
    CoverageChange keys = coverage_change(nights, &requirements);
    RequirementChange change = {.unstable_count = keys.unstable.count};
    IdList order = requirements_in_order(&requirements);
    for (size_t i = 0; i < order.count; i++) {
        uint32_t key = order.ids[i];
        bool lost = id_set_has(keys.lost, key);
        if (!lost && !id_set_has(keys.gained, key))
            continue;
        Requirement requirement = requirement_at(&requirements, key);
        if (requirement.kind == CRITERION_BRANCH &&
            (id_set_has(edited, requirement.method) || method_is_gone(now, requirement.method)))
            change.edited_count++;
        else
            add_name(lost ? &change.lost : &change.gained, requirement_name(&requirements, key));
    }
    id_list_release(&order);
    coverage_change_release(&keys);
    requirements_release(&requirements);
    id_set_release(&edited);
    return change;
}

static void release_names(RequirementNames *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
}

void requirement_change_release(RequirementChange *change) {
    release_names(&change->lost);
    release_names(&change->gained);
}
