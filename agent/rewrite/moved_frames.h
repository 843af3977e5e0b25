#pragma once

/* The stack map of a method after its layout. */

#include "rewrite/layout.h"

/* Appends the StackMapTable attribute and counts it, if there is a frame. Gives NULL or a reason. */
const char *write_moved_frames(Layout *layout, Buffer *out, uint32_t *attribute_count);
