#pragma once

/* A baseline on disk: a slot for each module and JVM configuration, and in it a layer for each run that still
 * speaks for some test. docs/files.md has the layout. Paths that are returned are the caller's to free. */

#include "import/recording_paths.h"
#include "support/name_table.h"

#define DEFAULT_BASELINE RECORDINGS_DIRECTORY "/baseline"

enum { BASELINE_VERSION = 1, MOST_LAYERS = 16, MOST_SLOTS_OF_MODULE = 8 };

/* While it is open, no other process removes anything from it. */
typedef struct {
    char *path; /* absolute */
    int hold;
} Baseline;

/* Makes it if the directory is new or empty. Close it even after a failure. */
bool baseline_open(Baseline *baseline, const char *path, Error *error);
void baseline_close(Baseline *baseline);

/* Refuses one of a later release. */
bool baseline_check_version(const char *path, Error *error);

/* Whether no other process has it open. If so, none can open it until it is shared again. */
bool baseline_take_alone(Baseline *baseline);
void baseline_share(Baseline *baseline);

/* The slots whose names start with `prefix`, the most recently used last. */
PathList baseline_slots(const char *path, const char *prefix);

/* Waits until no other process has the directory locked. Closing the descriptor unlocks it. */
int directory_lock(const char *path);

/* The oldest first. */
PathList slot_layers(const char *slot);

/* The id is the part of a layer's name after its time. */
const char *layer_id(const char *layer);
int64_t layer_time_ns(const char *layer);

/* NULL if the slot has none with that id. */
char *slot_find_layer(const char *slot, const char *id);

/* For a run that starts now, after all the slot's layers whatever the clock says. */
char *slot_add_run(const char *slot, const char *id, Error *error);

/* For a recording from elsewhere, which knew of no layer. */
char *slot_add_seed(const char *slot, const char *id, int64_t started_unix_ns, Error *error);

/* Adds the ids of the layers that were there when this one began. */
void layer_read_known(const char *layer, NameTable *ids);
