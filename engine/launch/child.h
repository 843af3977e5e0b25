#pragma once

/* Runs the user's command as if Coppice were not in between. */

#include "base/error.h"

#include <stdint.h>

typedef struct {
    int status; /* as a shell gives it: 128 + N after signal N, 126 or 127 if it could not start */
    int signal; /* what killed it, or 0 */
    int64_t elapsed_ns;
} ChildEnd;

/* Waits for the command, passing signals on to it. False if it could not start. */
bool child_run(char *const *command, bool stdout_to_stderr, ChildEnd *end, Error *error);

/* Dies of the signal that killed the child, if one did: a shell ends a loop only then. */
void child_repeat_death(ChildEnd end);
