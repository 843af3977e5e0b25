#pragma once

/* Puts the classes that a Gradle worker is sent in the plan's order. */

#include "jvm/hooks.h"

extern const Hook GRADLE_WORKER_HOOKS[];
