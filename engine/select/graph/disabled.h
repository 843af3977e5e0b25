#pragma once

/* JUnit's annotations that switch a test off without a condition. */

#include "select/graph/class_graph.h"

bool annotation_disables(Text descriptor);

/* Whether one stands on the test's class, or on each annotated method of its name. */
bool graph_disables_test(const ClassGraph *graph, const char *test);
