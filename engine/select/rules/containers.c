/* What runs while a container starts belongs to all that use that container, and to no others. The state
 * inside it is not watched, so an affected user affects the other users. Assumes that containers share
 * nothing but what the other rules see. */

#include "select/rules/readers.h"
#include "select/rules/rules.h"

static void spread(Impact *impact) {
    const Actors *actors = impact->actors;
    for (uint32_t i = actors->first[ACTOR_ONCE]; i < actors->first[ACTOR_ONCE + 1]; i++) {
        const Actor *container = &actors->all[i];
        const IdList *users = &actors->users[i - actors->first[ACTOR_ONCE]];
        if (impact->findings[i].cause != NO_CAUSE)
            mark_actors(impact, users, ALL_MODULES, impact->findings[i].cause,
                        "uses the %s, whose start depends on that", container->name);
        uint32_t cause = NO_CAUSE;
        for (size_t j = 0; j < users->count; j++)
            cause = cause_more_direct(cause, impact->findings[users->ids[j]].cause);
        if (cause != NO_CAUSE)
            mark_actors(impact, users, ALL_MODULES, cause, "shares the %s with a test that depends on that",
                        container->name);
    }
}

const Rule rule_containers = {"container", .spread = spread};
