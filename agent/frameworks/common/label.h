#pragma once

/* What a framework says about a test or a class, for recordings and plans alike. */

#include "base/buffer.h"

/* Starts zeroed. */
typedef struct {
    Buffer name;
    Buffer former_name; /* in version 1 recordings and their plans; empty if it was the same */
    uint32_t flags;     /* SCOPE_* */
} Label;

void label_clear(Label *label);
void label_release(Label *label);

/* Whether a tag, a group or a category's class is the marker: coppice-always, com.acme.CoppiceAlways. */
bool spells_marker(Text name);

/* Cuts the row off a method's name, which starts at `start`: total[3: empty] becomes total. */
void cut_row_suffix(Buffer *name, size_t start);

/* Sets a name apart from its namesakes by a digest of what differs: "sums" becomes "sums (steps 3fa2c1d0)".
 */
void append_distinction(Buffer *name, const char *what, Text difference);
