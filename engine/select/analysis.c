#include "select/analysis.h"

#include "select/checkout/jdk.h"
#include "select/impact/borrowed_writes.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

static bool find_jdk(Analysis *analysis, SelectOptions options, Error *error) {
    const Jvm *jvm = options.next_run.asker;
    if (!options.next_run.trusts_build) {
        analysis->java_home = options.java_home ? copy_string(options.java_home) : jdk_default_home();
        analysis->java_version = analysis->java_home ? jdk_version_at(analysis->java_home) : NULL;
    }
    if (analysis->java_version)
        return true;
    free(analysis->java_home);
    analysis->java_home =
        copy_string(jvm_property(jvm ? jvm : &analysis->evidence.recording->jvms[0], "java.home"));
    return !options.java_home ||
           error_set(error, "%s: not a JDK: it has no 'release' file with a version", options.java_home);
}

bool analysis_open(Analysis *analysis, Evidence evidence, SelectOptions options, Snapshots *snapshots,
                   Error *error) {
    const Recording *recording = evidence.recording;
    *analysis = (Analysis){.evidence = evidence};
    if (recording->time_only)
        return error_set(error, "%s: it holds only times; select needs a recording with paths",
                         recording->label);
    if (options.next_run.asker)
        checkout_of_jvm(&analysis->checkout, recording, options.next_run.asker);
    else if (!checkout_find(&analysis->checkout, recording, options.root, error))
        return false;
    if (!find_jdk(analysis, options, error))
        return false;
    comparison_make(&analysis->comparison, recording, &analysis->checkout, options.next_run, snapshots);
    analysis->comparison.java_version = analysis->java_version;
    return true;
}

bool analysis_needs_classes(const Analysis *analysis) {
    return analysis->comparison.changes.count > 0 || analysis->evidence.recording->subjects.count > 0;
}

static void start_impact(Analysis *analysis) {
    analysis->impact = (Impact){.recording = analysis->evidence.recording,
                                .suite = analysis->evidence.suite,
                                .checkout = &analysis->checkout,
                                .comparison = &analysis->comparison,
                                .actors = &analysis->actors,
                                .graph = &analysis->graph,
                                .library = &analysis->library,
                                .effects = &analysis->effects};
    impact_start(&analysis->impact);
}

/* To read such a field is still to use its class. */
static void drop_ignored_writes(Analysis *analysis) {
    const Subjects *subjects = &analysis->evidence.recording->subjects;
    for (uint32_t i = 0; i < subjects->count; i++)
        if (comparison_ignores_field(&analysis->comparison, &subjects->all[i]))
            id_list_release(&analysis->actors.writers[i]);
}

void analysis_prepare(Analysis *analysis) {
    const Recording *recording = analysis->evidence.recording;
    const Changes *changes = &analysis->comparison.changes;
    changes_add_to_graph(changes, &analysis->graph);
    actors_init(&analysis->actors, recording, &analysis->graph);
    borrowed_writes_drop(&analysis->actors, &recording->subjects, &analysis->graph, changes);
    drop_ignored_writes(analysis);
    analysis->library = (Library){.checkout = &analysis->checkout, .java_home = analysis->java_home};
    analysis->effects = effects_start(&analysis->graph);
    start_impact(analysis);
    analysis->is_open = true;
}

void analysis_clear_marks(Analysis *analysis) {
    impact_release(&analysis->impact);
    start_impact(analysis);
}

void analysis_release(Analysis *analysis) {
    if (analysis->is_open) {
        impact_release(&analysis->impact);
        effects_release(&analysis->effects);
        library_release(&analysis->library);
        actors_release(&analysis->actors);
        graph_release(&analysis->graph);
    }
    comparison_release(&analysis->comparison);
    checkout_release(&analysis->checkout);
    free(analysis->java_home);
    free(analysis->java_version);
    *analysis = (Analysis){0};
}

static bool test_is_removed(const ClassGraph *graph, const char *name) {
    Text class_name = class_of_test(name);
    uint32_t class_index = graph_find_class(graph, class_name);
    if (class_index == NOT_IN_GRAPH || name[class_name.length] != '#')
        return false;
    bool was_there = false, is_there = false;
    IdList types = graph_supertypes(graph, class_index);
    for (size_t i = 0; i < types.count; i++) {
        const IdList *methods = &graph->classes[types.ids[i]].methods;
        for (size_t j = 0; j < methods->count; j++) {
            const GraphMethod *method = &graph->methods[methods->ids[j]];
            bool named = text_is(method->name, name + class_name.length + 1);
            was_there |= named && (method->flags & PRINT_TEST);
            is_there |= named && method->on_disk;
        }
    }
    id_list_release(&types);
    return was_there && !is_there;
}

bool analysis_speaks_for(const Analysis *analysis, uint32_t test) {
    const bool *current = analysis->evidence.current;
    return (!current || current[test]) && !test_is_removed(&analysis->graph, analysis->actors.all[test].name);
}

uint32_t analysis_test_for(const Analysis *analysis, uint32_t actor) {
    const Actors *actors = &analysis->actors;
    uint32_t host = (uint32_t)(actor_host(actors, &actors->all[actor]) - actors->all);
    if (actors->all[host].kind == ACTOR_TEST)
        return analysis_speaks_for(analysis, host) ? host : NO_ACTOR;
    for (uint32_t test = 0; test < actors->first[ACTOR_CLASS]; test++)
        for (uint32_t at = test; at != NO_ACTOR; at = actors->all[at].around)
            if ((at == host ||
                 (actors->all[host].kind == ACTOR_ONCE &&
                  actor_used(&actors->all[at], USE_NEEDED, host - actors->first[ACTOR_ONCE]))) &&
                analysis_speaks_for(analysis, test))
                return test;
    return NO_ACTOR;
}
