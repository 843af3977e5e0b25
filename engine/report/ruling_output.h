#pragma once

/* A ruling as two plans: the answer, which the JVMs follow, and the verdict, which `coppice test` reads. */

#include "baseline/ruling.h"

typedef struct {
    const char *module, *slot;
    const char *layer; /* where the JVMs record, or NULL */
    const char *id;
} RulingPlaces;

bool ruling_write_answer(const Ruling *ruling, RulingPlaces places, const char *path, Error *error);
bool ruling_write_verdict(const Ruling *ruling, RulingPlaces places, const Orders *orders, Error *error);

/* One line on stderr, for a JVM that has no `coppice test` to speak for it. */
void ruling_announce(const Ruling *ruling);
