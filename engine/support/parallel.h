#pragma once

#include <stddef.h>

/* Calls `work` once for each index below `count`, on as many threads as help, and returns when all are done.
 */
void parallel_for(size_t count, void (*work)(size_t index, void *context), void *context);
