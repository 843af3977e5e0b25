#include "baseline/idle_classes.h"

#include "base/hash.h"
#include "format/schedule.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

/* What differs since one layer, as far as a framework's search for tests can tell. */
typedef struct {
    bool *classes; /* in the graph: a declaration differs in it, above it or inside it */
    bool anything; /* but code that no search ran */
} Differences;

/* A changed annotation may make a test of any method. */
static bool finds_can_hold(const Analysis *analysis) {
    const Recording *recording = analysis->evidence.recording;
    const Changes *changes = &analysis->comparison.changes;
    for (const Change *change = changes->changes; change < changes->changes + changes->count; change++)
        if (change->class_name.length > 0 && change->kind == CHANGE_DECLARATION &&
            (analysis->graph.classes[change_class(&analysis->impact, change)].flags & ACC_ANNOTATION))
            return false;
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        if (analysis->impact.jvm_causes[i] != NO_CAUSE || recording->jvms[i].trouble_count > 0)
            return false;
    for (uint32_t i = 0; i < recording->find_count; i++)
        if (!*recording->finds[i].class_name)
            return false;
    return true;
}

static void mark_class(const ClassGraph *graph, uint32_t type, bool *marked) {
    if (type == NOT_IN_GRAPH || marked[type])
        return;
    marked[type] = true;
    const GraphClass *changed = &graph->classes[type];
    for (size_t i = 0; i < changed->subtypes.count; i++)
        mark_class(graph, changed->subtypes.ids[i], marked);
    mark_class(graph, graph_find_class(graph, outer_class_of(text_of(changed->name))), marked);
}

static Differences differences_since(const Analysis *analysis) {
    const ClassGraph *graph = &analysis->graph;
    const Changes *changes = &analysis->comparison.changes;
    Differences found = {.classes = NEW_ARRAY(bool, graph->class_names.count),
                         .anything = analysis->impact.has_new_dependency};
    for (const Change *change = changes->changes; change < changes->changes + changes->count; change++) {
        if (change->print.kind == PRINT_METHOD && change->kind == CHANGE_CONTENTS)
            continue;
        found.anything = true;
        if (change->class_name.length > 0)
            mark_class(graph, change_class(&analysis->impact, change), found.classes);
    }
    for (uint32_t i = analysis->actors.first[ACTOR_OUTSIDE]; i < analysis->actors.count; i++)
        found.anything |= analysis->impact.findings[i].cause != NO_CAUSE;
    return found;
}

/* The tests that are not to run, by the hashes of their names. */
typedef struct {
    NameTable hashes;
    const char **names;
} Skipped;

static Skipped skipped_tests(const Selection *selection) {
    const Suite *suite = &selection->suite;
    Skipped skipped = {.names = NEW_ARRAY(const char *, suite->test_count)};
    for (uint32_t i = 0; i < suite->test_count; i++) {
        uint64_t hash = hash_text(text_of(suite->tests[i].name), 0);
        if (!selection->because[i])
            skipped.names[name_table_add(&skipped.hashes, NAME_OF_VALUE(hash))] = suite->tests[i].name;
    }
    return skipped;
}

/* An ordinary class declares its own tests. If code or a file has a say in them, a rule makes them due when
 * that changes. A suite may come to have any. */
static bool is_idle(const Find *find, Analysis *analysis, const Differences *differences,
                    const Skipped *skipped) {
    Text class_name = text_of(find->class_name);
    bool has_own = false, has_foreign = false;
    for (size_t i = 0; i < find->test_count; i++) {
        uint32_t index = name_table_find(&skipped->hashes, NAME_OF_VALUE(find->tests[i]));
        if (index == NAME_NOT_FOUND)
            return false;
        const char *test = skipped->names[index];
        has_own |= text_equal(class_of_test(test), class_name);
        has_foreign |= !text_equal(outermost_class_of(text_of(test)), outermost_class_of(class_name));
    }
    uint32_t type = graph_find_class(&analysis->graph, class_name);
    if (type == NOT_IN_GRAPH)
        return false;
    bool is_ordinary = has_own && !has_foreign && !graph_is_suite(&analysis->graph, type);
    return is_ordinary ? !differences->classes[type] : !differences->anything;
}

NameTable idle_classes(Analyses *analyses, const Selection *selection) {
    NameTable idle = {0}, judged = {0};
    Skipped skipped = skipped_tests(selection);
    for (size_t i = analyses->count; i-- > 0;) {
        Analysis *analysis = &analyses->all[i];
        const Recording *recording = analysis->evidence.recording;
        Differences differences = differences_since(analysis);
        bool can_hold = finds_can_hold(analysis);
        for (const Find *find = recording->finds; find < recording->finds + recording->find_count; find++) {
            char *value = format_string(PLAN_IDLE_FORMAT, find->filter, find->class_name);
            uint32_t next = judged.count;
            bool is_newest = name_table_add(&judged, text_of(value)) == next;
            if (is_newest && can_hold && is_idle(find, analysis, &differences, &skipped))
                name_table_add(&idle, text_of(value));
            free(value);
        }
        free(differences.classes);
    }
    name_table_release(&skipped.hashes);
    free((void *)skipped.names);
    name_table_release(&judged);
    return idle;
}

static bool is_named_idle(const Plan *verdict, const Find *find) {
    char *value = format_string(PLAN_IDLE_FORMAT, find->filter, find->class_name);
    bool found = false;
    for (const PlanNote *note = verdict->notes; !found && note < verdict->notes + verdict->note_count; note++)
        found = strcmp(note->key, PLAN_IDLE) == 0 && strcmp(note->value, value) == 0;
    free(value);
    return found;
}

bool idle_classes_hide(const Plan *verdict, const Recording *recording, const char *test) {
    uint64_t hash = hash_text(text_of(test), 0);
    bool is_found = false;
    for (const Find *find = recording->finds; find < recording->finds + recording->find_count; find++) {
        for (size_t i = 0; i < find->test_count; i++) {
            if (find->tests[i] == hash && !is_named_idle(verdict, find))
                return false;
            is_found |= find->tests[i] == hash;
        }
    }
    return is_found;
}
