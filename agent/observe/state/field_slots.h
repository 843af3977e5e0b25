#pragma once

/* Gives each static field that project code names its two bytes in CoppiceWatch.FIELDS. Safe on any thread.
 */

#include "observe/common/watch.h"

/* The slot of every field that there is no room for. */
enum { OVERFLOW_SLOT = 0 };

/* `owner` is the class as an instruction names it, which may only inherit the field. */
uint32_t field_slot(Text owner, Text name);

typedef struct {
    Text owner, name;  /* empty for OVERFLOW_SLOT */
    uint32_t *subject; /* for the caller to remember it in; starts as 0 */
    bool read, read_own_value, assigned;
} FieldUse;

/* Appends a FieldUse for each field that was used since the last call. */
bool field_slots_collect(JNIEnv *jni, Buffer *uses);
