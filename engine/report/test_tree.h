#pragma once

/* `coppice show --test`: one test and its calling context tree, or its branches. */

#include "model/input.h"

#include <stdio.h>

void test_tree_print(FILE *out, Input *input, uint32_t test);
