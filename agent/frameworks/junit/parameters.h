#pragma once

/* Makes the parameters that a launcher gives the JUnit Platform part of the JVM's configuration. */

#include "jvm/hooks.h"

extern const Hook PLATFORM_PARAMETER_HOOKS[];
