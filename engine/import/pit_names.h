#pragma once

#include "base/buffer.h"

/* Replaces `name` with our name for a test of PIT's report: `a.CartTest#total`, or `a.CartTest` where a
 * whole class failed. It is left empty for the rest of a row's name that had PIT's separator in it. */
void pit_test_name(Text pit_name, Buffer *name);

/* Takes the next name off the front of PIT's list, which '|' splits. False when nothing is left. */
bool pit_next_name(Text *rest, Text *name);
