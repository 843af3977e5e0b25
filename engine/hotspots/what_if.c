#include "hotspots/what_if.h"

#include "select/analysis.h"
#include "select/graph/graph_loader.h"
#include "select/rules/rules.h"
#include "select/rules/state.h"
#include "support/memory.h"

#include <stdlib.h>

struct WhatIf {
    /* A shallow copy whose files all count as outputs, so that the rules pass over what has really changed.
     */
    Recording recording;
    Analysis analysis;
    Targets targets[TARGET_KIND_COUNT];
};

static const uint64_t DIGEST_OF_NO_FILE = UINT64_MAX;

static void find_classes(Analysis *analysis) {
    Error elsewhere; /* then the parts stay where they were recorded */
    Checkout *checkout = &analysis->checkout;
    checkout_find(checkout, analysis->evidence.recording, NULL, &elsewhere);
    for (Counterpart *part = checkout->parts; part < checkout->parts + checkout->count; part++)
        part->path = part->path ? part->path : copy_string(part->source->path);
    graph_load(&analysis->graph, checkout);
}

static void hide_files(Subjects *subjects) {
    const Subject *recorded = subjects->all;
    subjects->all = NEW_ARRAY(Subject, subjects->count);
    for (uint32_t i = 0; i < subjects->count; i++) {
        subjects->all[i] = recorded[i];
        if (subject_is_path(&recorded[i]))
            subjects->all[i].digest = DIGEST_OUTPUT;
    }
}

WhatIf *what_if_open(const Recording *recording, const Suite *suite, Patterns ignored) {
    WhatIf *what_if = NEW_ARRAY(WhatIf, 1);
    Analysis *analysis = &what_if->analysis;
    what_if->recording = *recording;
    analysis->evidence = (Evidence){.recording = &what_if->recording, .suite = suite};
    find_classes(analysis);
    analysis->comparison = (Comparison){.java_version = jvm_property(&recording->jvms[0], "java.version"),
                                        .next_run.ignored = ignored,
                                        .top = checkout_top(&analysis->checkout, recording)};
    analysis->java_home = copy_string(jvm_property(&recording->jvms[0], "java.home"));
    analysis_prepare(analysis);
    for (TargetKind kind = 0; kind < TARGET_KIND_COUNT; kind++)
        what_if->targets[kind] = targets_list(&analysis->impact, kind);
    hide_files(&what_if->recording.subjects);
    return what_if;
}

void what_if_close(WhatIf *what_if) {
    for (TargetKind kind = 0; kind < TARGET_KIND_COUNT; kind++)
        targets_release(&what_if->targets[kind]);
    analysis_release(&what_if->analysis);
    free(what_if->recording.subjects.all);
    free(what_if);
}

bool what_if_has_classes(const WhatIf *what_if) {
    return what_if->analysis.graph.file_count > 0;
}

bool what_if_is_observed(const WhatIf *what_if) {
    return what_if->analysis.impact.is_observed;
}

const Targets *what_if_targets(const WhatIf *what_if, TargetKind kind) {
    return &what_if->targets[kind];
}

static void set_digests(WhatIf *what_if, const Target *target, uint64_t digest) {
    for (size_t i = 0; i < target->files.count; i++)
        what_if->recording.subjects.all[target->files.ids[i]].digest = digest;
}

static void change_file(WhatIf *what_if, const Target *file) {
    Changes *changes = &what_if->analysis.comparison.changes;
    set_digests(what_if, file, DIGEST_OF_NO_FILE);
    if (!file->resource)
        return;
    RESERVE(changes->changes, changes->capacity, changes->count + 1);
    changes->changes[changes->count++] = (Change){.kind = CHANGE_CONTENTS,
                                                  .print = file->resource->print,
                                                  .old = file->resource,
                                                  .now = file->resource,
                                                  .part = file->id};
}

static void mark_target(Impact *impact, const Target *target, uint32_t cause) {
    if (target->kind == TARGET_METHOD) {
        impact->causes[cause].is_of_code = true;
        impact->edit_causes[target->id] = cause;
        impact_mark_method(impact, target->id, cause);
    } else if (target->kind == TARGET_STATE) {
        const IdList *writers = &impact->actors->writers[target->id];
        Modules modules = 0;
        for (size_t i = 0; i < writers->count; i++)
            modules |= impact->actors->all[writers->ids[i]].modules;
        impact->rule = rule_shared_state.name;
        state_mark_readers(impact, target->id, modules, cause, "changed");
    }
}

static void apply_rules(Impact *impact) {
    rules_start(impact);
    rules_spread(impact);
    rules_finish(impact);
    bool *runs = NEW_ARRAY(bool, impact->suite->test_count);
    for (uint32_t i = 0; i < impact->suite->test_count; i++)
        runs[i] = impact_makes_due(impact, i);
    rules_accompany(impact, runs);
    free(runs);
}

Reasons what_if_changed(WhatIf *what_if, const Target *targets, size_t count) {
    for (size_t i = 0; i < count; i++)
        change_file(what_if, &targets[i]);
    Impact *impact = &what_if->analysis.impact;
    analysis_clear_marks(&what_if->analysis);
    impact->rule = rule_changed_code.name;
    uint32_t cause = impact_add_change(impact, copy_string("this changed"));
    for (size_t i = 0; i < count; i++)
        mark_target(impact, &targets[i], cause);
    apply_rules(impact);
    Reasons reasons = reasons_of(impact);
    for (size_t i = 0; i < count; i++)
        set_digests(what_if, &targets[i], DIGEST_OUTPUT);
    changes_release(&what_if->analysis.comparison.changes);
    return reasons;
}
