#pragma once

/* What to insert into one method. Each insert_ function starts an insertion, and what is then emitted
 * (emit.h) is its code: straight-line, and leaving the stack as it found it. Offsets are those of the
 * method as it was. Insertions at one site run in the order in which they were made. */

#include "rewrite/stack_map.h"

typedef enum {
    SITE_ENTRY,
    SITE_RETURN,
    SITE_THROW,
    SITE_JUMP,
    SITE_BEFORE,
    SITE_AFTER,
} InsertionSite;

typedef struct {
    InsertionSite site;
    uint32_t offset;        /* of the instruction, or of a jump's target; 0 for the method's own sites */
    uint32_t jump;          /* the offset of the instruction that jumps */
    uint32_t start, length; /* in `code` */
    uint32_t landing;       /* set by the layout: where the jump now leads */
} Insertion;

enum { MOST_ADDED_LOCALS = 8 };

typedef struct {
    MethodContext context;
    Buffer insertions;
    Buffer code;
    FrameItem locals[MOST_ADDED_LOCALS];
    uint32_t local_count;
    uint32_t extra_stack;
    uint32_t entry_join; /* if not 0, where the first entry insertion jumps to before it sets any local */
    bool keeps_state;    /* the first added local holds the thread's CoppiceProbe */
    uint32_t unvisited;  /* the method's id, while its entry probe waits for a page fetch to join */
    uint32_t unguarded_code, unguarded_locals; /* what there was before insert_at_throw */
} CodeEdit;

void code_edit_release(CodeEdit *edit);

/* Runs once, even if a loop starts at offset 0. */
void insert_at_entry(CodeEdit *edit);
void insert_at_returns(CodeEdit *edit);

/* Runs when an exception leaves the method or a later entry insertion, with the exception on the stack.
 * It can use only the locals that were added before it. One for each method. */
void insert_at_throw(CodeEdit *edit);

/* Runs however the instruction is reached. */
void insert_before(CodeEdit *edit, uint32_t offset);

/* Runs only when the instruction goes on to the next: for a conditional jump, when it is not taken. */
void insert_after(CodeEdit *edit, uint32_t offset);

/* Runs only when the jump or switch at `jump` goes to `target`. */
void insert_on_jump(CodeEdit *edit, uint32_t jump, uint32_t target);

/* Runs when the handler has caught an exception. It must not be one for which handler_only_unlocks. */
void insert_in_handler(CodeEdit *edit, uint32_t handler);

/* Gives the slot of a new local of one slot, which an entry insertion must set. */
uint32_t code_edit_add_local(CodeEdit *edit, FrameItem type);

/* Says that an insertion pushes up to this many slots. */
void code_edit_need_stack(CodeEdit *edit, uint32_t slots);
