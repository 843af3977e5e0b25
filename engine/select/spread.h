#pragma once

/* Carries an impact along what the recording saw: through static initializers, and through the fields in
 * which one test may leave a value for another. */

#include "model/recording.h"
#include "select/impact.h"

/* The methods that a scope ever ran, as indexes into the graph. */
typedef struct {
    IdSet methods;
    IdSet test_code;
} Reach;

typedef struct {
    const Recording *recording;
    uint32_t *method_of; /* by recorded method: its index in the graph */
    Reach *tests, *classes, *initializers;
    Reach outside;
    IdList held_fields; /* the marked instance fields */
    bool *ran;          /* by method; all false between calls */
} Spread;

/* Adds the recorded methods to the graph, so call it before impact_start. */
void spread_init(Spread *spread, const Recording *recording, ClassGraph *graph);
void spread_release(Spread *spread);

void spread_impact(Spread *spread, Impact *impact);

/* The most direct cause that affects a scope, or NO_CAUSE. */
uint32_t spread_cause_of(Spread *spread, const Impact *impact, const Reach *reach);
