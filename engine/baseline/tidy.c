#include "baseline/tidy.h"

#include "base/clock.h"
#include "base/path.h"
#include "baseline/slot_names.h"
#include "baseline/store.h"
#include "launch/directories.h"
#include "support/memory.h"

#include <stdlib.h>
#include <unistd.h>

#define PRECIOUS INT64_MAX

static const int64_t LONGEST_RUN_NS = INT64_C(6) * 3600 * 1000000000;

/* A JVM under the agent's own flag holds no lock, so its layer may still grow. */
static bool may_be_in_use(const Layer *layer) {
    bool is_open = layer->recording.jvm_count == 0;
    for (uint32_t i = 0; i < layer->recording.jvm_count; i++)
        is_open |= !layer->recording.jvms[i].closed;
    return is_open && clock_unix_ns() - layer_time_ns(layer->path) < LONGEST_RUN_NS;
}

static const Analysis *analysis_of(const Analyses *analyses, const Layer *layer) {
    for (size_t i = 0; analyses && i < analyses->count; i++)
        if (analyses->all[i].evidence.recording == &layer->recording)
            return &analyses->all[i];
    return NULL;
}

static bool is_evidence(const Layers *layers, const Layer *layer) {
    for (size_t i = 0; i < layers->evidence_count; i++)
        if (layers->evidence[i].recording == &layer->recording)
            return true;
    return false;
}

/* The time that it would take to record again what only this layer knows. 0 if that is nothing. */
static int64_t worth_ns(const Layers *layers, const Analyses *analyses, const Layer *layer) {
    if (layer->has_open_failure || (layer->recording.run_count > 1 && is_evidence(layers, layer)))
        return PRECIOUS;
    const Analysis *analysis = analysis_of(analyses, layer);
    int64_t ns = 0;
    for (uint32_t i = 0; i < layer->recording.tests.count; i++) {
        const SuiteTest *test = &layer->recorded.suite.tests[i];
        if (!(analysis ? analysis_speaks_for(analysis, i) : layer->current[i]))
            continue;
        if (test->keep == KEEP_FAILED)
            return PRECIOUS;
        ns += test->cost_ns + 1;
    }
    return ns ? ns : may_be_in_use(layer);
}

static void remove_answer(const char *layer) {
    char *answer = format_string("%s/" ANSWER_FILE, layer);
    unlink(answer);
    free(answer);
}

void tidy_layers(const Layers *layers, const Analyses *analyses) {
    int64_t *worths = NEW_ARRAY(int64_t, layers->count);
    for (size_t i = 0; i < layers->count; i++) {
        worths[i] = worth_ns(layers, analyses, &layers->all[i]);
        if (!may_be_in_use(&layers->all[i]))
            remove_answer(layers->all[i].path);
    }
    for (size_t i = 0; i < layers->count; i++) {
        size_t worthier = 0;
        for (size_t j = 0; j < layers->count; j++)
            worthier += worths[j] > worths[i] || (worths[j] == worths[i] && j > i);
        if (worths[i] == 0 || worthier >= MOST_LAYERS)
            directory_remove(layers->all[i].path);
    }
    free(worths);
}

void tidy_slots(const char *slot) {
    char *baseline = copy_text(path_parent(text_of(slot))), *module = module_prefix_of_slot(slot);
    PathList slots = baseline_slots(baseline, module);
    for (size_t i = 0; i + MOST_SLOTS_OF_MODULE < slots.count; i++)
        if (strcmp(slots.paths[i], slot) != 0)
            directory_remove(slots.paths[i]);
    path_list_release(&slots);
    free(module);
    free(baseline);
}

void slot_forget(const char *slot) {
    PathList layers = slot_layers(slot);
    for (size_t i = 0; i < layers.count; i++)
        directory_remove(layers.paths[i]);
    path_list_release(&layers);
}
