#pragma once

/* The test frameworks and build tools that the agent follows. */

#include "base/error.h"

/* From Agent_OnLoad: reads the plan, if there is one, and registers the hooks. */
bool frameworks_start(Error *error);
