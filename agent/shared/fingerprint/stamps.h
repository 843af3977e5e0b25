#pragma once

/* Builds write the time, the user and the commit into a few well-known resources, even when nothing else
 * has changed. Were those to count, no two builds would be the same code. */

#include "base/text.h"

#include <stdint.h>

bool may_hold_stamps(Text resource_name);

/* Hashes the lines of such a resource that are no stamps. */
uint64_t hash_without_stamps(Text resource_name, Text contents, uint32_t scheme);
