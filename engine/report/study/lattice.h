#pragma once

#include "base/error.h"
#include "model/suite.h"

#include <stdio.h>

enum { LATTICE_MOST_TESTS = 200, LATTICE_MOST_CONCEPTS = 300 };

/* A concept is a set of requirements together with all the tests that cover the whole of it. */
typedef struct {
    IdSet *intents; /* by concept, the smallest first: the top has what every test covers, the bottom all */
    uint32_t count;
    IdSet *covers; /* by test, with its classes' set-up paths */
    const Suite *suite;
} Lattice;

/* Refuses a suite past the limits. Release the lattice even then. */
bool lattice_build(Lattice *lattice, const Suite *suite, Error *error);
void lattice_release(Lattice *lattice);

/* The caller frees the name. */
typedef char *RequirementNamer(const void *context, uint32_t requirement);

/* Graphviz text. Each test and each requirement is named once: a test covers what is named at or above it. */
void lattice_write_dot(FILE *out, const Lattice *lattice, RequirementNamer *name_of, const void *context);
