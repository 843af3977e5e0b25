#pragma once

/* Puts probes into a class. It adds no field and no method, so reflection and retransformation see the
 * same class. */

#include "rewrite/probes.h"

typedef struct {
    Probe probe;
    const char *problem; /* set by the rewriter if the probe did not go in as asked */
    bool entry_probed;   /* with a problem: PROBE_ENTRY_ONLY went in instead */
} MethodRewrite;

/* `methods` has an entry for each method of the class. Gives NULL and the new class in `out`, or the
 * reason why the class must be left alone. */
const char *rewrite_class(const ClassFile *class_file, MethodRewrite *methods, Buffer *out);
