#pragma once

/* Inserts straight-line code into a method, and moves everything that names an offset. */

#include "rewrite/stack_map.h"

typedef struct {
    uint8_t bytes[40];
    uint32_t length;
} Snippet;

typedef struct {
    Snippet prologue;
    uint32_t prologue_join; /* if not 0, an offset that the prologue branches to before it sets any local */
    Snippet before_return;
    Snippet on_throw; /* with the exception on the stack, which is then thrown on */
    Snippet resume;   /* where the method has caught an exception */
    bool resume_after_calls;
    FrameItem locals[3]; /* one slot each, after the method's own */
    uint32_t local_count;
    uint32_t extra_stack;
} CodeEdit;

/* Appends the body of the new Code attribute. Gives NULL, or the reason why it cannot be done. */
const char *code_edit_apply(const MethodContext *context, const CodeEdit *edit, Buffer *out);
