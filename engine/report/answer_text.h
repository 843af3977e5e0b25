#pragma once

#include "model/answer.h"

#include <stdio.h>

void reduction_print(FILE *out, const Answer *answer);
void branch_gap_print(FILE *out, const Answer *answer);
void trade_off_print(FILE *out, const Answer *answer);
void order_print(FILE *out, const Answer *answer);
