#pragma once

/* The layers of some slots in memory, and which of them speaks for each test. */

#include "import/recording_paths.h"
#include "model/recorded_suite.h"
#include "select/analysis.h"

typedef struct {
    char *path;
    uint32_t group;         /* its module */
    Recording recording;    /* without tests if none has run yet */
    RecordedSuite recorded; /* zeroed in that case */
    bool *current;          /* by test */
    uint32_t current_count;
    bool has_open_failure; /* a set-up failed here, and some of its tests have not run since */
} Layer;

/* Starts zeroed. */
typedef struct {
    Layer *all; /* within a group, the oldest first */
    size_t count, capacity;
    Evidence *evidence; /* after layers_settle: the layers that matter */
    size_t evidence_count;
} Layers;

/* Fails if a layer is damaged, which then stands there empty. */
bool layers_add_slot(Layers *layers, const char *slot, uint32_t group, Error *error);

/* Adds every slot. The configurations of a module form one group, in which the last used has the last word.
 */
bool layers_add_baseline(Layers *layers, const char *baseline, Error *error);

/* Call it once, after the last layer is added. */
void layers_settle(Layers *layers);

/* Pins the tests that match, and returns how many do. */
uint32_t layers_keep(Layers *layers, const char *pattern);

/* NULL if there is none at that path. */
const Layer *layers_find(const Layers *layers, const char *path);

void layers_release(Layers *layers);

/* A layer may have no file yet. A failure leaves nothing to release. */
bool layer_load(const char *layer, Recording *recording, Error *error);
bool layer_has_files(const char *layer);
