#pragma once

/* Finds the final fields that hold an array of no elements, or one of the JDK's empty collections. Nothing
 * can change such a value, whatever the field's type suggests. */

#include "select/graph/class_graph.h"

/* Sets `is_empty` for those of a class that the graph has declared. */
void empty_constants_find(ClassGraph *graph, const ClassFile *class_file);
