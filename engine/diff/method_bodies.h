#pragma once

/* Which of the tree's methods lay on disk on one night, and with what code. */

#include "model/recording.h"

typedef struct {
    const CallTree *tree;
    const Item **items; /* by method; NULL if it was not there */
    bool known;         /* the recording has fingerprints */
} MethodBodies;

MethodBodies method_bodies_of(const Recording *recording);
void method_bodies_release(MethodBodies *bodies);

/* Each is false unless the fingerprints prove it. */
bool method_is_gone(const MethodBodies *bodies, uint32_t method);
bool methods_are_unchanged(const MethodBodies *before, const MethodBodies *now, IdSet methods);

/* Those that were there on both nights, with different code. */
IdSet methods_changed(const MethodBodies *before, const MethodBodies *now);
