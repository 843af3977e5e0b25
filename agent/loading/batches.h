#pragma once

/* Classes that load one after another serve one purpose, so they are priced together, as a batch. A scope
 * needs a batch if it constructs one of its classes or calls a static method of one. Any thread may call
 * these, and none runs Java code. Without memory a class just has no batch. */

#include "base/text.h"

#include <stdint.h>

/* A batch is known by its id in the recording. */
enum { NO_BATCH = 0 };

typedef struct {
    uint32_t batch;
    bool is_new;
} Charge;

/* Adds time that `scope` spent on behalf of a class to the open batch, and with `joins` the class as well. */
Charge batch_charge(uint32_t scope, int64_t ns, Text class_name, bool joins);

/* Says that whoever needs the batch of this class needs `batch` too. */
void batch_serves(uint32_t batch, Text class_name);

void batch_close(void);
