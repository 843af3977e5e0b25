#pragma once

/* The directories and jars of a recording, each once, and where they lie now. */

#include "base/error.h"
#include "format/fingerprint_records.h"
#include "model/recording.h"

typedef struct {
    const char *recorded_path;
    char *path;
    LocationKind kind;
    uint64_t digest;
    FingerprintsRecord recorded; /* its scheme is 0 if no JVM stored fingerprints */
    bool fills_jar;              /* not recorded itself: the directory that a recorded jar is packed from */
} Place;

typedef struct {
    Place *places;
    size_t count, capacity;
    char *recorded_root; /* NULL unless the project was recorded in another directory */
} Places;

/* Borrows from the recording. Release the places even after a failure. */
bool places_gather(Places *places, const Recording *recording, Error *error);

/* If `root` holds a checkout of the recorded project, points the places there. Returns whether it does. */
bool places_move_to(Places *places, const Recording *recording, const char *root);

/* Compiling need not repack a sibling module's jar, so this adds the class directories behind each. */
void places_add_jar_sources(Places *places);

void places_release(Places *places);
