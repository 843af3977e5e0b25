#pragma once

/* Matches a method's recorded blocks with today's code by walking both from the entry, in step. A run of
 * the old code goes the same way in the new until it gets to a block that differs. So a call that took none
 * of the branches that lead to such a block does exactly what it did. */

#include "flow/flow.h"

/* Sets `changed[b]` for each old branch b after which a call may get to an edit before its next branch.
 * False stands for all: the edit may be reached from the entry, or the code cannot be compared.
 *
 * `unmatched` is NULL, or has an element for each offset of today's code. It is set for the instructions that
 * a call may run at or after an edit; after false, the caller must take that to be all of it. */
bool blocks_find_changed(const CodeBlocks *old, const ClassFile *today, const Member *method, bool *changed,
                         bool *unmatched);
