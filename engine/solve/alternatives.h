#pragma once

#include "model/answer.h"
#include "solve/common/technique.h"

/* What less than the whole cover would cost, and what each coarser criterion would if the input is a
 * recording. An interruption leaves out the rest. */
TradeOff trade_off_of(const Input *input, const Solution *cover, SolveOptions options);

/* Empty if the input has no branches, or has them among its requirements. */
BranchGap branch_gap_of(const Input *input, const Solution *reduction, SolveOptions options);
