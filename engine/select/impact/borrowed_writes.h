#pragma once

/* While other threads work for a test, the agent cannot tell its use of a field from that of an initializer
 * which it sets off, and credits both. The test's own code can: without an instruction that reads the field,
 * the change was the initializer's. */

#include "model/changes.h"
#include "select/impact/actors.h"

/* Takes such tests and set-ups off the lists of writers. */
void borrowed_writes_drop(Actors *actors, const Subjects *subjects, ClassGraph *graph,
                          const Changes *changes);
