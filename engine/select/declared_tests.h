#pragma once

/* Which tests the class files declare, as far as annotations and names tell. A mistake either way is
 * harmless: a test that a plan does not name runs. */

#include "model/changes.h"
#include "select/graph/class_graph.h"

/* Adds the names of the tests that the changes may have brought. */
void tests_added(const Changes *changes, const ClassGraph *graph, NameTable *names);

bool test_is_removed(const ClassGraph *graph, const char *name);
