#pragma once

/* The bytecode that calls agent/java/java/lang/CoppiceProbe.java. */

#include "rewrite/emit.h"

typedef enum {
    PROBE_NONE,
    PROBE_CALL,        /* follows entry and exit, or only entry where that is enough */
    PROBE_ENTRY_ONLY,  /* the smallest, for a method with no room for more */
    PROBE_INITIALIZER, /* brackets a static initializer */
    PROBE_HOOK,        /* calls the agent from a test framework's method */
} ProbeKind;

enum { HOOK_ARGUMENT_COUNT = 3 };

typedef struct {
    ProbeKind kind;
    uint32_t id;
    bool hook_exit;
    bool hook_may_skip; /* honoured in methods that return void */
} Probe;

/* The first and the last to insert. */
void probe_insert(CodeEdit *edit, const Probe *probe);
void probe_finish(CodeEdit *edit);

/* Pushes the thread's page of branches of that number, in an entry insertion between those two. */
void probe_emit_page(CodeEdit *edit, uint32_t number);
