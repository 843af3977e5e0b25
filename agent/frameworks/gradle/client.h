#pragma once

/* Adds the init script that the `gradle` option names to Gradle's command line. A script that calls Gradle
 * gives no other way in, and without it an up-to-date test task would not run. */

#include "jvm/hooks.h"

extern const Hook GRADLE_CLIENT_HOOKS[];
