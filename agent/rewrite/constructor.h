#pragma once

/* The verifier allows no handler across a constructor's super(...) call, and a handler before it needs
 * another frame than one after it. This finds which side each instruction is on. */

#include "rewrite/stack_map.h"

typedef enum {
    THIS_INITIALIZED,
    THIS_UNINITIALIZED, /* and in local 0 */
    THIS_UNKNOWN,       /* the call itself, or code too unusual to be sure of: it gets no handler */
} ThisState;

/* Sets the ThisState at the offset of each instruction. False if the stack map is malformed. */
bool constructor_find_states(const MethodContext *context, uint8_t *states);
