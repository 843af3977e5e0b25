#pragma once

#include "base/buffer.h"
#include "classfile/classfile.h"

typedef enum { USE_PROBES_NEEDLESS, USE_PROBES_INSERTED, USE_PROBES_FAILED } UseProbes;

/* Makes the class's constructors and static methods set the mark. Only if they were inserted does `out` hold
 * the new class. */
UseProbes insert_use_probes(const ClassFile *class_file, uint32_t mark, Buffer *out);
