#pragma once

/* Fills a graph from class files: declare every class first, then link each. */

#include "classfile/classfile.h"
#include "format/records.h"
#include "select/graph/class_graph.h"

/* Gives the class's index. The graph borrows from the file. */
uint32_t graph_declare(ClassGraph *graph, const ClassFile *class_file, LocationKind kind);
void graph_link(ClassGraph *graph, const ClassFile *class_file);

/* These take names as class files spell them, and give NOT_IN_GRAPH for what the project does not declare. */
uint32_t graph_link_class(ClassGraph *graph, Text internal_name);
uint32_t graph_link_field(ClassGraph *graph, MemberRef field);

/* Adds the project's methods that the call may run. False if it names a library's method. */
bool graph_link_call(ClassGraph *graph, MemberRef call, bool dispatched, IdList *targets);
