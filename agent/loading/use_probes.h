#pragma once

#include "base/buffer.h"
#include "base/cursor.h"

/* Makes a class's constructors and static methods say that its batch is used. That shows nearly every user,
 * at a small part of the cost of a probe in each method. False if the class stays as it is. */
bool insert_use_probes(Cursor bytes, uint32_t batch, Buffer *out);
