#pragma once

/* Asks select's rules which tests a change would run, without making the change. */

#include "hotspots/reasons.h"
#include "hotspots/targets.h"

typedef struct WhatIf WhatIf;

/* Borrows its arguments. The class files are those of the checkout around this directory, or
 * else the recorded ones. */
WhatIf *what_if_open(const Recording *recording, const Suite *suite, Patterns ignored);
void what_if_close(WhatIf *what_if);

/* Whether the rules could read the class files; whether the recording says what tests read and shared. */
bool what_if_has_classes(const WhatIf *what_if);
bool what_if_is_observed(const WhatIf *what_if);

const Targets *what_if_targets(const WhatIf *what_if, TargetKind kind);

/* What would run if these, which may be none, all changed. A method's edit is at its start, and writes
 * nothing new. */
Reasons what_if_changed(WhatIf *what_if, const Target *targets, size_t count);
