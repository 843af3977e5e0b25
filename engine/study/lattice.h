#pragma once

#include "base/error.h"
#include "model/suite.h"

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

/* The tests that cover exactly the concept's requirements. */
IdSet lattice_tests_at(const Lattice *lattice, uint32_t concept);

/* Replaces the list's contents with the concepts just above one, and returns the requirements that none of
 * them has. */
IdSet lattice_parents_of(const Lattice *lattice, uint32_t concept, IdList *parents);
