#pragma once

/* The settings that Surefire gives its provider. Those that can change a result become part of the JVM's
 * configuration. */

#include "jvm/hooks.h"

extern const Hook SUREFIRE_SETTINGS_HOOKS[];

/* Of all that may decide which tests are found; 0 while they are unknown. */
uint64_t provider_settings_digest(void);
