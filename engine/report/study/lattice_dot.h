#pragma once

#include "study/lattice.h"

#include <stdio.h>

/* The caller frees the name. */
typedef char *RequirementNamer(const void *context, uint32_t requirement);

/* Graphviz text. Each test and each requirement is named once: a test covers what is named at or above it. */
void lattice_write_dot(FILE *out, const Lattice *lattice, RequirementNamer *name_of, const void *context);
