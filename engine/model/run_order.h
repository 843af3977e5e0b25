#pragma once

/* Whether tests ran in their usual order, or under the agent's order=reversed. */

#include "model/recording.h"

bool jvm_is_reversed(const Jvm *jvm);

/* False for one that has both orders. */
bool recording_is_reversed(const Recording *recording);
