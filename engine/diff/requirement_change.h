#pragma once

/* The requirements of any criterion that the suite lost and gained. */

#include "diff/nights.h"

typedef struct {
    char **names; /* sorted */
    size_t count, capacity;
} RequirementNames;

typedef struct {
    RequirementNames lost, gained;
    uint32_t unstable_count;
    uint32_t
        edited_count; /* branches that came or went with an edit of their method, and are in neither list */
} RequirementChange;

/* The nights must have paths on both sides. */
RequirementChange compare_requirements(const Nights *nights, Criterion criterion);
void requirement_change_release(RequirementChange *change);
