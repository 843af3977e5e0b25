#pragma once

/* Fills a graph from class files: declare every class first, then link each. */

#include "classfile/classfile.h"
#include "format/records.h"
#include "select/class_graph.h"

void graph_declare(ClassGraph *graph, const ClassFile *class_file, LocationKind kind);
void graph_link(ClassGraph *graph, const ClassFile *class_file);
