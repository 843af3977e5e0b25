#pragma once

/* A paper's technique only covers a Table. The rest is done here, once for all of them: kept tests, ordered
 * classes, set-up paths, budgets, and prioritization by repeated reduction. */

#include "solve/common/table.h"

typedef struct {
    const SolveOptions *options;
    unsigned variant; /* the technique's own switches */
    int64_t started_ns;
    uint32_t finished; /* rounds before this one */
    uint64_t work;     /* for a technique that limits itself; it adds up over the rounds */

    uint32_t *picks; /* the rows taken, in order, with room for all */
    uint32_t pick_count;
    bool least_size;
} Round;

/* Picks rows until every column is covered. Fails only by refusing the table. */
typedef bool CoverFunction(const Table *table, Round *round, Error *error);

typedef struct {
    CoverFunction *cover;
    unsigned variant;
} Reducer;

bool reduce_once(Reducer reducer, const Suite *suite, const SolveOptions *options, Solution *solution,
                 Error *error);
/* Once interrupted or out of time, it ends the round and lets the remaining tests follow in input order. */
bool reduce_repeatedly(Reducer reducer, const Suite *suite, const SolveOptions *options, Solution *solution,
                       Error *error);

bool round_must_stop(const Round *round);
/* Picks a row and marks its columns in `covered`. Returns how many of them were new. */
uint32_t round_take(Round *round, const Table *table, uint32_t row, bool *covered);
