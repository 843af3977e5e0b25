#pragma once

/* Puts probes into a class. It adds no field and no method, so reflection and retransformation see the
 * same class. */

#include "rewrite/probes.h"

/* Optional probes. `insert` is called for each method that has code, after the method's own probe went in,
 * and again if the method had no room. See code_edit.h and emit.h. */
typedef struct {
    void (*insert)(CodeEdit *edit, const Probe *probe, void *data);
    void *data;
} Observer;

typedef struct {
    Probe probe;
    const Observer *observers; /* where room is short, the last go first */
    uint32_t observer_count;
    uint32_t left_out;   /* set by the rewriter: a bit for each observer whose insertions did not go in */
    bool changed;        /* set by the rewriter */
    const char *problem; /* set by the rewriter if the probe did not go in as asked */
    bool entry_probed;   /* with a problem: PROBE_ENTRY_ONLY went in instead */
} MethodRewrite;

/* `methods` has an entry for each method of the class. Gives NULL and the new class in `out`, or the
 * reason why the class must be left alone. */
const char *rewrite_class(const ClassFile *class_file, MethodRewrite *methods, Buffer *out);
