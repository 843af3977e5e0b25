#pragma once

/* What each kind of change affects at first hand. docs/select.md lists the rules. */

#include "model/changes.h"
#include "select/impact.h"

/* Adds what was removed, and the stores that changed methods used to make. Call it before impact_start. */
void changes_add_to_graph(const Changes *changes, ClassGraph *graph);

void changes_apply(const Changes *changes, Impact *impact);
