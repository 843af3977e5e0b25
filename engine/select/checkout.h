#pragma once

/* The directories and jars of a recording, each once, and where they lie now. */

#include "model/recording.h"

typedef struct {
    const CodeSource *source;
    char *path;
    uint32_t scheme; /* by which to describe it, so that it can be compared */
    bool fills_jar;  /* not recorded itself: the directory that a recorded jar is packed from */
} Counterpart;

typedef struct {
    Counterpart *parts;
    size_t count, capacity;
    char *recorded_root; /* NULL unless the project was recorded in another directory */
} Checkout;

/* Borrows from the recording. Its first parts are indexed as the sources are. */
Checkout checkout_as_recorded(const Recording *recording);

/* If `root` holds a checkout of the recorded project, points the parts there. Returns whether it does. */
bool checkout_move_to(Checkout *checkout, const Recording *recording, const char *root);

/* Compiling need not repack a sibling module's jar, so this adds the class directories behind each. */
void checkout_add_jar_sources(Checkout *checkout);

void checkout_release(Checkout *checkout);
