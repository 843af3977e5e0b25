#pragma once

#include "select/checkout/checkout.h"
#include "select/graph/class_graph.h"

/* Reads the class files of the checkout into an empty graph. It passes over a part that cannot be read, which
 * the comparison reports. */
void graph_load(ClassGraph *graph, const Checkout *checkout);

bool graph_loads_alike(const Checkout *a, const Checkout *b);
