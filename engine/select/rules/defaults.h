#pragma once

/* The defaults of the whole JVM, such as its locale. Any library may keep one, so all tests count as readers.
 */

#include "select/impact/impact.h"

/* The deeds that set such a default. The network's are state like any other, if their readers were recorded.
 */
uint32_t defaults_without_readers(const Impact *impact);

/* Runs the JVMs that have the method, in which an edit may now set one. */
void defaults_may_be_set(Impact *impact, uint32_t method, uint32_t cause);

/* The same for each changed method that was seen to set one, and may no longer restore it. */
void defaults_check_setters(Impact *impact);

/* Runs all of the impact's JVMs, for the reason that another recording has. */
void defaults_apply(Impact *impact, const char *why);
