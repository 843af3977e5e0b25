#pragma once

/* Keeps from Surefire's providers the classes in which `coppice test` knows that nothing is due. To look
 * through them would take longer than a small selection does. */

#include "jvm/hooks.h"

extern const Hook SUREFIRE_DISCOVERY_HOOKS[];
