#pragma once

/* Where a class or a test stands among its siblings: by the plan's ranks, and backwards under order=reversed.
 * A build tool, a launcher and a runner may each show the same classes, in the order that the one before has
 * left. So nothing is ever turned around; names are sorted by when they were first seen, the latest first. */

#include "base/text.h"

#include <stdint.h>

/* Counts from 1. Gives 0 for an empty name, and in the usual order. Inside a class, a nested one is
 * seen afresh: Gradle lists it among the top-level classes, before any of its sibling methods. */
uint32_t order_first_sight(Text name, bool inside_class);

/* For a build tool's list, which is the usual order even if discovery has shown its classes in another. */
uint32_t order_sight_anew(Text name);

/* Lowest first. */
uint32_t order_position(uint32_t rank, uint32_t sight);
