#include "baseline/layers.h"

#include "baseline/slot_names.h"
#include "baseline/store.h"
#include "import/load_recording.h"
#include "support/memory.h"
#include "support/parallel.h"

#include <stdlib.h>

bool layer_has_files(const char *layer) {
    PathList files = {0};
    Error none_yet;
    bool found = recording_files(layer, &files, &none_yet);
    path_list_release(&files);
    return found;
}

bool layer_load(const char *layer, Recording *recording, Error *error) {
    *recording = (Recording){0};
    return !layer_has_files(layer) ||
           recording_load(recording, &layer, 1,
                          (LoadOptions){.allow_different_code = true, .allow_empty = true}, error);
}

/* A JVM that stops inside a class may stop between the rows of a test. */
static void doubt_unfinished_classes(Suite *suite, const Recording *recording) {
    for (uint32_t i = 0; i < suite->test_count; i++) {
        const Scope *around = scope_around(recording, &recording->tests.scopes[i]);
        if (around && (around->flags & SCOPE_CUT_SHORT) && suite->tests[i].keep == KEEP_NOT_FORCED)
            suite->tests[i].keep = KEEP_CUT_SHORT;
    }
}

typedef struct {
    Layer layer;
    Error error;
    bool is_damaged;
} Reading;

static void read_layer(size_t index, void *readings) {
    Reading *reading = (Reading *)readings + index;
    Layer *layer = &reading->layer;
    reading->is_damaged = !layer_load(layer->path, &layer->recording, &reading->error);
    layer->current = NEW_ARRAY(bool, layer->recording.tests.count);
    if (layer->recording.tests.count > 0) {
        recorded_suite_init(&layer->recorded, &layer->recording, (Criterion){.kind = CRITERION_METHOD});
        suite_trust_tests_without_production_code(&layer->recorded.suite, &layer->recording);
        doubt_unfinished_classes(&layer->recorded.suite, &layer->recording);
    }
}

bool layers_add_slot(Layers *layers, const char *slot, uint32_t group, Error *error) {
    PathList paths = slot_layers(slot);
    Reading *readings = NEW_ARRAY(Reading, paths.count);
    for (size_t i = 0; i < paths.count; i++)
        readings[i].layer = (Layer){copy_string(paths.paths[i]), .group = group};
    parallel_for(paths.count, read_layer, readings);
    bool added = true;
    RESERVE(layers->all, layers->capacity, layers->count + paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        layers->all[layers->count++] = readings[i].layer;
        if (added && readings[i].is_damaged)
            added = error_set(error, "%s", readings[i].error.message);
    }
    free(readings);
    path_list_release(&paths);
    return added;
}

bool layers_add_baseline(Layers *layers, const char *baseline, Error *error) {
    PathList slots = baseline_slots(baseline, "");
    NameTable modules = {0};
    bool added = baseline_check_version(baseline, error);
    for (size_t i = 0; i < slots.count; i++) {
        char *module = module_prefix_of_slot(slots.paths[i]);
        name_table_add(&modules, text_of(module));
        free(module);
    }
    for (uint32_t group = 0; group < modules.count; group++) {
        PathList own = baseline_slots(baseline, name_table_name(&modules, group));
        for (size_t i = 0; added && i < own.count; i++)
            added = layers_add_slot(layers, own.paths[i], group, error);
        path_list_release(&own);
    }
    name_table_release(&modules);
    path_list_release(&slots);
    return added;
}

static bool has_failed(const Layer *layer, uint32_t test) {
    KeepReason keep = layer->recorded.suite.tests[test].keep;
    return keep == KEEP_FAILED || keep == KEEP_FLAKY;
}

/* Whether a later run had the test, and began after this layer had. */
static bool is_answered(const Layers *layers, const NameTable *known, size_t index, const char *test) {
    const Layer *layer = &layers->all[index];
    for (size_t later = index + 1; later < layers->count; later++)
        if (layers->all[later].group == layer->group &&
            scope_named(&layers->all[later].recording.tests, test) &&
            name_table_find(&known[later], text_of(layer_id(layer->path))) != NAME_NOT_FOUND)
            return true;
    return false;
}

/* A test belongs to its newest layer, unless it failed in one that no later run of it knew. */
static void assign_tests(Layers *layers, const NameTable *known, bool failures, NameTable *assigned) {
    for (size_t index = layers->count; index-- > 0;) {
        Layer *layer = &layers->all[index];
        for (uint32_t test = 0; test < layer->recording.tests.count; test++) {
            const char *name = layer->recording.tests.scopes[test].name;
            if (failures && (!has_failed(layer, test) || is_answered(layers, known, index, name)))
                continue;
            char *key = format_string("%u %s", layer->group, name);
            uint32_t count = assigned->count;
            if (name_table_add(assigned, text_of(key)) == count) {
                layer->current[test] = true;
                layer->current_count++;
            }
            free(key);
        }
    }
}

static bool ran_in_failed_class(const Layer *layer, uint32_t test, const Layer *other) {
    const Recording *recording = &layer->recording;
    for (const Scope *at = &recording->tests.scopes[test]; (at = scope_around(recording, at));) {
        const Scope *there = scope_named(&other->recording.classes, at->name);
        if (there && there->outcome == OUTCOME_FAILED)
            return true;
    }
    return false;
}

/* A set-up that fails starts no test, so the failure goes to the layers that have its tests. */
static void spread_failed_setups(Layers *layers, const NameTable *known, Layer *failed) {
    bool has_failure = false;
    for (uint32_t i = 0; i < failed->recording.classes.count; i++)
        has_failure |= failed->recording.classes.scopes[i].outcome == OUTCOME_FAILED;
    for (size_t i = 0; has_failure && i < layers->count; i++) {
        Layer *layer = &layers->all[i];
        if (layer->group != failed->group ||
            name_table_find(&known[i], text_of(layer_id(failed->path))) != NAME_NOT_FOUND)
            continue;
        for (uint32_t test = 0; test < layer->recording.tests.count; test++) {
            if (layer->current[test] && ran_in_failed_class(layer, test, failed)) {
                layer->recorded.suite.tests[test].keep = KEEP_FAILED;
                failed->has_open_failure = true;
            }
        }
    }
}

/* The newest recording in two orders teaches the others what libraries cache. */
static bool is_teacher(const Layers *layers, const Layer *layer) {
    for (const Layer *later = layer + 1; later < layers->all + layers->count; later++)
        if (later->group == layer->group && later->recording.run_count > 1)
            return false;
    return layer->recording.run_count > 1 && layer->recording.tests.count > 0;
}

void layers_settle(Layers *layers) {
    NameTable *known = NEW_ARRAY(NameTable, layers->count), assigned = {0};
    for (size_t i = 0; i < layers->count; i++)
        layer_read_known(layers->all[i].path, &known[i]);
    assign_tests(layers, known, true, &assigned);
    assign_tests(layers, known, false, &assigned);
    for (size_t i = 0; i < layers->count; i++)
        spread_failed_setups(layers, known, &layers->all[i]);
    layers->evidence = NEW_ARRAY(Evidence, layers->count);
    for (size_t i = 0; i < layers->count; i++) {
        const Layer *layer = &layers->all[i];
        if (layer->current_count > 0 || is_teacher(layers, layer))
            layers->evidence[layers->evidence_count++] =
                (Evidence){&layer->recording, &layer->recorded.suite, layer->current, layer->group};
        name_table_release(&known[i]);
    }
    name_table_release(&assigned);
    free(known);
}

uint32_t layers_keep(Layers *layers, const char *pattern) {
    uint32_t count = 0;
    for (size_t i = 0; i < layers->count; i++)
        count += suite_keep_matching(&layers->all[i].recorded.suite, pattern);
    return count;
}

const Layer *layers_find(const Layers *layers, const char *path) {
    for (size_t i = 0; i < layers->count; i++)
        if (strcmp(layers->all[i].path, path) == 0)
            return &layers->all[i];
    return NULL;
}

void layers_release(Layers *layers) {
    for (Layer *layer = layers->all; layer < layers->all + layers->count; layer++) {
        recorded_suite_release(&layer->recorded);
        recording_release(&layer->recording);
        free(layer->current);
        free(layer->path);
    }
    free(layers->all);
    free(layers->evidence);
    *layers = (Layers){0};
}
