#pragma once

/* Rules that strike what an optimal cover can do without. Each stops early when the effort is spent. */

#include "solve/best/pruning.h"

/* A row that holds all the columns of another is covered whenever that one is. */
void strike_implied_rows(Pruning *pruning);

/* A column is not needed if another holds its rows and costs no more, whatever set-up that one adds. */
void strike_dominated_columns(Pruning *pruning);

/* Nor is one that costs at least as much as covering each of its rows by that row's cheapest column. */
void strike_overpriced_columns(Pruning *pruning);
