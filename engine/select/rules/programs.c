/* What another process does is not recorded, so whatever started one is always affected. Assumes that those
 * which the build tool and Byte Buddy start, to watch the JVM or attach to it, run none of the project's
 * code. */

#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "support/memory.h"

static bool site_is_harmless(const Site *site) {
    return site_is_runners(site) || name_is_in_package(site->reader, "net.bytebuddy");
}

static void start(Impact *impact) {
    const Subjects *subjects = &impact->recording->subjects;
    for (uint32_t i = 0; i < subjects->count; i++) {
        if (subjects->all[i].kind != SUBJECT_PROGRAM)
            continue;
        bool harmless = read_only_by(impact, i, site_is_harmless);
        const IdList *all = &impact->actors->readers[i];
        IdList starters = {0};
        for (size_t j = 0; j < all->count; j++)
            if (!harmless || actor_did(&impact->actors->all[all->ids[j]], impact->graph, DOES_START_PROGRAM))
                id_list_push(&starters, all->ids[j]);
        uint32_t cause = impact_add_cause(
            impact, format_string("what the program %s does is not recorded", subjects->all[i].name));
        mark_actors(impact, &starters, ALL_MODULES, cause, "started it");
        id_list_release(&starters);
    }
}

const Rule rule_programs = {"program", .start = start};
