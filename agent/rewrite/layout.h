#pragma once

/* Places a method's instructions and insertions. In the order of the new code:
 *
 *     islands   entry   { landings  before  at a return  INSTRUCTION  after }   islands   throw
 *
 * Every new jump target is a detour on the way to an old one, and has that one's frame. So no types are
 * inferred. A landing holds what was inserted on a jump. An island is a goto_w for a conditional jump that
 * no longer reaches; a method has at most 65,535 bytes, so one of its ends is in reach. */

#include "rewrite/code_edit.h"
#include "rewrite/constructor.h"

/* A jump that does not reach takes the next that applies to it. */
typedef enum { REACH_SHORT, REACH_FIRST_ISLANDS, REACH_LAST_ISLANDS, REACH_WIDE } Reach;

typedef struct {
    uint32_t range_end;   /* just after the instruction before, without what was inserted after it */
    uint32_t range_start; /* of its landings */
    uint32_t label;       /* where other jumps arrive */
    uint32_t instruction;
    uint32_t island;
    uint32_t first_insertion, insertion_count;
    uint8_t reach;
    uint8_t this_state;
    bool is_boundary;
} Position;

typedef struct {
    const CodeEdit *edit;
    Insertion *insertions; /* by offset, then site */
    Position *positions;   /* by old offset, up to and including the old length */
    uint32_t old_length;
    Buffer code;
    uint32_t entry, guard_start;
    uint32_t catch_all[THIS_UNKNOWN]; /* the handler's offset for each ThisState, or 0 */
    bool has_stack_map, has_islands;
    bool widened, out_of_reach;
    bool bad_offset; /* layout_at was asked for one that is no boundary */
} Layout;

/* Sorts the edit's insertions. Gives NULL or a reason. Release the layout either way. */
const char *layout_compute(Layout *layout, CodeEdit *edit);
void layout_release(Layout *layout);

Position layout_at(Layout *layout, int64_t old_offset);

/* Whether a landing starts at this one of a position's insertions. */
bool layout_starts_landing(const Layout *layout, const Position *position, uint32_t index);
