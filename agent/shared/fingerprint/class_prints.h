#pragma once

#include "base/buffer.h"
#include "classfile/classfile.h"

/* Appends the fingerprints of a class, whose lambdas are labelled, and of its members. Sets
 * `prints->failed` if out of memory. */
void write_class_prints(Buffer *prints, const ClassFile *class_file);
