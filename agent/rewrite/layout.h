#pragma once

/* Where each instruction of a method lies after an edit. */

#include "classfile/instructions.h"
#include "rewrite/code_edit.h"

typedef struct {
    uint32_t range_end; /* just after the instruction before, without what was inserted after it */
    uint32_t label;     /* where branches land: before what was inserted ahead of the instruction */
    uint32_t instruction;
    bool is_boundary;
    bool resume_before, resume_after;
} Position;

typedef struct {
    Position *positions; /* by old offset, up to and including the old length */
    uint32_t old_length;
    uint32_t body_end;
    bool bad_offset; /* layout_at was asked for one that is no boundary */
} Layout;

/* Gives NULL or a reason. Release the layout either way. */
const char *layout_compute(Layout *layout, const Code *code, const CodeEdit *edit);
void layout_release(Layout *layout);

Position layout_at(Layout *layout, int64_t old_offset);

/* Appends the prologue and the moved instructions. False if a branch no longer reaches its target. */
bool layout_write_body(Layout *layout, const Code *code, const CodeEdit *edit, Buffer *out);
