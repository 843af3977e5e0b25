#pragma once

/* `coppice show --test`: one test and its calling context tree. */

#include "model/input.h"

#include <stdio.h>

void test_tree_print(FILE *out, const Input *input, uint32_t test);
