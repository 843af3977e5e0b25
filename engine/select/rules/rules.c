#include "select/rules/rules.h"

#include "support/memory.h"

#include <assert.h>

/* The more direct a rule, the earlier, since a test's reason is the first that is found. */
static const Rule *const RULES[] = {
    &rule_changed_code, &rule_environment,  &rule_dependencies,      &rule_override,
    &rule_linkage,      &rule_test_class,   &rule_reflection,        &rule_resources,
    &rule_files,        &rule_settings,     &rule_programs,          &rule_initializers,
    &rule_containers,   &rule_shared_state, &rule_lost_initializers, &rule_library_cache,
    &rule_moved_work,   &rule_new_writes,   &rule_guesses,           &rule_outside,
    &rule_blind_spots,  &rule_always,       &rule_earlier_writers,
};
enum { RULE_COUNT = sizeof RULES / sizeof(const Rule *) };

void changes_add_to_graph(const Changes *changes, ClassGraph *graph) {
    for (const Change *change = changes->changes; change < changes->changes + changes->count; change++) {
        if (change->class_name.length == 0)
            continue;
        uint32_t owner = graph_add_class(graph, change->class_name);
        if (change->print.kind != PRINT_METHOD)
            continue;
        uint32_t method = graph_add_method(graph, owner, change->print.name, change->print.descriptor);
        if (!graph->methods[method].on_disk)
            graph->methods[method].flags = change->old_flags;
    }
}

uint32_t change_class(const Impact *impact, const Change *change) {
    uint32_t found = graph_find_class(impact->graph, change->class_name);
    assert(found != NOT_IN_GRAPH);
    return found;
}

uint32_t change_method(const Impact *impact, const Change *change) {
    assert(change->print.kind == PRINT_METHOD);
    return graph_find_method(impact->graph, change_class(impact, change), change->print.name,
                             change->print.descriptor);
}

uint32_t cause_using_class(Impact *impact, uint32_t cause, uint32_t class_index) {
    return impact_derive_cause(impact, cause,
                               format_string("uses %s", impact->graph->classes[class_index].name));
}

void run_jvms_for_file(Impact *impact, const Change *change, uint32_t cause) {
    const Counterpart *part = &impact->checkout->parts[change->part];
    impact_run_jvms_with_source(impact, part->source,
                                format_string("%s %s %s", impact->causes[cause].change,
                                              change->print.kind == PRINT_BUILD_FILE ? "for" : "in",
                                              comparison_short_path(impact->comparison, part->path)));
}

/* A field names a change better than its class's list of fields does, so that goes last. */
static void take_changes(Impact *impact, const Rule *rule) {
    const Changes *changes = &impact->comparison->changes;
    for (int late = 0; late <= 1 && rule->on_change; late++) {
        for (size_t i = 0; i < changes->count; i++) {
            const Change *change = &changes->changes[i];
            if (!change->with_class &&
                late == (change->print.kind == PRINT_CLASS && change->kind == CHANGE_CONTENTS))
                rule->on_change(impact, change, impact->change_causes[i]);
        }
    }
}

void rules_start(Impact *impact) {
    const Changes *changes = &impact->comparison->changes;
    impact->rule = rule_changed_code.name;
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->changes[i];
        assert(i > 0 || !change->with_class);
        impact->change_causes[i] = change->with_class ? impact->change_causes[i - 1]
                                                      : impact_add_change(impact, change_describe(change));
        impact->causes[impact->change_causes[i]].is_of_code = change->class_name.length > 0;
    }
    for (size_t i = 0; i < RULE_COUNT; i++) {
        impact->rule = RULES[i]->name;
        if (RULES[i]->start)
            RULES[i]->start(impact);
        take_changes(impact, RULES[i]);
        impact_settle(impact);
    }
}

/* A rule has its turn only once the earlier ones find nothing more. */
void rules_spread(Impact *impact) {
    impact_settle(impact);
    for (size_t i = 0; i < RULE_COUNT;) {
        size_t marks = impact->mark_count;
        impact->rule = RULES[i]->name;
        if (RULES[i]->spread)
            RULES[i]->spread(impact);
        impact_settle(impact);
        i = marks == impact->mark_count ? i + 1 : 0;
    }
}

void rules_finish(Impact *impact) {
    for (size_t i = 0; i < RULE_COUNT; i++) {
        impact->rule = RULES[i]->name;
        if (RULES[i]->finish)
            RULES[i]->finish(impact);
    }
}

void rules_accompany(Impact *impact, const bool *runs) {
    for (size_t i = 0; i < RULE_COUNT; i++) {
        impact->rule = RULES[i]->name;
        if (RULES[i]->accompany)
            RULES[i]->accompany(impact, runs);
    }
}
