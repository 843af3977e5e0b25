#pragma once

/* Under `baseline=`, the engine chooses this JVM's tests in a process of its own. */

#include "format/plan.h"

/* `question` is the start of a recording. The answer is a plan, whose notes say where and what to record. */
bool chooser_ask(const Buffer *question, Plan *answer, Error *error);
