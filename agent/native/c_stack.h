#pragma once

/* Names the C functions on the current stack, with libunwind, which is loaded only for this. */

#include "base/error.h"

#include <stdint.h>

enum { MOST_C_FRAMES = 128 };

bool c_stack_load(Error *error);

/* Gives the method ids of the functions between `jni_function` and the call into the agent, outermost
 * first. `ids` has room for MOST_C_FRAMES. False if the stack cannot be followed that far. */
bool c_stack_functions(const void *jni_function, uint32_t *ids, uint32_t *count);
