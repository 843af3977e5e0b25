#pragma once

#include "base/buffer.h"
#include "fingerprint/constants.h"

/* Hashes what a method does: its instructions and handlers, whatever their line numbers, the order of the
 * constant pool and the widths that follow from it. Sets `scratch->failed` if out of memory. */
uint64_t body_hash(Constants *constants, const Code *code, Buffer *scratch);
