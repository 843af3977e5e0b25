#pragma once

/* The defaults of the whole JVM that tests set, such as its locale, and the value at which each leaves them.
 */

#include "jvm/boundaries.h"
#include "observe/jdk/sightings.h"

/* The subject is the new value. */
SightingHandler see_default_set;

/* A scope that closes has assigned each value that it set last, unless that is the JVM's original one. */
void defaults_cross(Boundary boundary, uint32_t scope);
