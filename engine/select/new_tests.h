#pragma once

/* Which tests the class files declare, as far as annotations and names tell. A mistake either way is
 * harmless: a test that a plan does not name runs. */

#include "select/analysis.h"

/* Adds the names of the tests that the changes may have brought. */
void tests_added(const Analysis *analysis, NameTable *names);
