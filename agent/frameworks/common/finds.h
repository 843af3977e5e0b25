#pragma once

/* Records which tests a framework finds under each class that the build tool gives it, so that a later run
 * can pass over the class unopened. Nothing is recorded before finds_start. */

#include "base/text.h"

#include <stdint.h>

/* `filter` is a digest of the build tool's settings that decide what is found. */
void finds_start(uint64_t filter);
void finds_add_given_class(Text name);

/* False if the search is part of one that is open already. Otherwise call finds_end. */
bool finds_begin(Text class_name);
void finds_end(void);

void finds_note_test(Text name);

/* Some tests cannot be seen: of the class whose search is open, or else of any. */
void finds_spoil(void);
