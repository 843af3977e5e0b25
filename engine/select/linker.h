#pragma once

/* Fills a program from class files: declare every class first, then link each. */

#include "classfile/classfile.h"
#include "format/records.h"
#include "select/program.h"

void program_declare(Program *program, const ClassFile *class_file, LocationKind kind);
void program_link(Program *program, const ClassFile *class_file);
