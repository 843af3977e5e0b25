#pragma once

/* The defaults of the whole JVM that tests set. Nearly all code reads the locale and the time zone, so of
 * those it keeps who sets them and the value that is left. The network's are state like any other. */

#include "jvm/boundaries.h"
#include "observe/jdk/sightings.h"

/* The subject is the new value. */
SightingHandler see_locale_set, see_time_zone_set;

/* The hook's class names the default. */
SightingHandler see_network_default_read, see_network_default_set;

/* A scope that closes has assigned each value that it set last, unless that is the JVM's original one. */
void defaults_cross(JNIEnv *jni, Boundary boundary, uint32_t scope);
