#pragma once

#include "select/spread.h"

/* Has everything run if the impact reaches code of which the recording cannot say which tests need it. */
void check_blind_spots(Spread *spread, Impact *impact);
