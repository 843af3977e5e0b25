#pragma once

#include "base/error.h"
#include "select/checkout.h"
#include "select/class_graph.h"

/* Reads the class files of the checkout into an empty graph. */
bool graph_load(ClassGraph *graph, const Checkout *checkout, Error *error);
