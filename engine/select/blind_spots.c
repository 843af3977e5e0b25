#include "select/blind_spots.h"

#include "classfile/prefixes.h"
#include "format/fingerprint_records.h"
#include "support/memory.h"

#include <stdlib.h>

static void give_up(Impact *impact, uint32_t cause, const char *subject, const char *problem) {
    impact_run_everything(impact,
                          format_string("%s, and %s %s", impact->causes[cause].change, subject, problem));
}

static bool gap_covers(const Gap *gap, const GraphMethod *method) {
    /* The descriptor follows the name in the graph's key. */
    return gap->method[0] == '\0' || strcmp(gap->method, method->name.chars) == 0;
}

static void check_gap(Impact *impact, const Gap *gap) {
    const ClassGraph *graph = impact->graph;
    uint32_t owner = graph_find_class(graph, text_of(gap->class_name));
    for (size_t i = 0; owner != NOT_IN_GRAPH && i < graph->classes[owner].methods.count; i++) {
        uint32_t method = graph->classes[owner].methods.ids[i];
        if (impact->method_causes[method] != NO_CAUSE && gap_covers(gap, &graph->methods[method]))
            give_up(impact, impact->method_causes[method], gap->class_name, "could not be recorded");
    }
}

static bool is_left_out(const Recording *recording, const GraphClass *type) {
    for (uint32_t i = 0; i < recording->jvm_count; i++) {
        const Jvm *jvm = &recording->jvms[i];
        const char *include = jvm_property(jvm, "include");
        if (!jvm->time_only && prefixes_leave_out(*include ? include : NULL, jvm_property(jvm, "exclude"),
                                                  text_of(type->name), type->is_test_code))
            return true;
    }
    return false;
}

static void check_class(const Recording *recording, Impact *impact, const GraphClass *type) {
    uint32_t any_cause = NO_CAUSE;
    for (size_t i = 0; i < type->methods.count; i++) {
        uint32_t method = type->methods.ids[i], cause = impact->method_causes[method];
        uint32_t nearest = cause != NO_CAUSE ? cause : impact->way_causes[method];
        if (nearest != NO_CAUSE && (impact->graph->methods[method].flags & PRINT_MANAGED))
            give_up(impact, nearest, type->name,
                    "depends on that as it sets up a container that tests may share");
        any_cause = any_cause != NO_CAUSE ? any_cause : cause;
    }
    if (any_cause != NO_CAUSE && is_left_out(recording, type))
        give_up(impact, any_cause, type->name, "was left out of the recording by include= or exclude=");
}

void check_blind_spots(Spread *spread, Impact *impact) {
    const Recording *recording = spread->recording;
    for (uint32_t i = 0; i < recording->gap_count; i++)
        check_gap(impact, &recording->gaps[i]);
    for (uint32_t i = 0; i < impact->graph->class_names.count; i++)
        check_class(recording, impact, &impact->graph->classes[i]);
    uint32_t cause = spread_cause_of(spread, impact, &spread->outside);
    if (cause != NO_CAUSE)
        give_up(impact, cause, "code that depends on that", "ran outside every test class");
}
