/* What another process or host does is not recorded, so whatever started one or connected to one is always
 * affected. Assumes that the processes which the build tool, Byte Buddy and JNA start, to watch the JVM,
 * attach to it or find libraries, run none of the project's code. */

#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "support/memory.h"

static bool site_is_harmless(const Site *site) {
    return site_is_runners(site) || name_is_in_package(site->reader, "net.bytebuddy") ||
           name_is_in_package(site->reader, "com.sun.jna");
}

static void start(Impact *impact) {
    const Subjects *subjects = &impact->recording->subjects;
    for (uint32_t i = 0; i < subjects->count; i++) {
        bool is_host = subjects->all[i].kind == SUBJECT_HOST;
        const char *kind = is_host ? "host" : "program";
        if ((!is_host && subjects->all[i].kind != SUBJECT_PROGRAM) ||
            comparison_ignores_named(impact->comparison, kind, subjects->all[i].name))
            continue;
        bool harmless = read_only_by(impact, i, site_is_harmless);
        const IdList *all = &impact->actors->readers[i];
        IdList starters = {0};
        for (size_t j = 0; j < all->count; j++)
            if (!harmless || actor_did(&impact->actors->all[all->ids[j]], impact->graph, DOES_START_PROGRAM))
                id_list_push(&starters, all->ids[j]);
        uint32_t cause = impact_add_cause(
            impact, format_string("what the %s %s does is not recorded", kind, subjects->all[i].name));
        mark_actors(impact, &starters, ALL_MODULES, cause, is_host ? "connected to it" : "started it");
        id_list_release(&starters);
    }
}

const Rule rule_programs = {"program", .start = start};
