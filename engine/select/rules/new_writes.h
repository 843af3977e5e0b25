#pragma once

#include "select/impact/impact.h"

/* Runs all of the impact's JVMs, since another recording shows that the change may set a default there. */
void new_default_apply(Impact *impact, const char *change);
