#pragma once

/* Scores of a list of distinct tests. A class's set-up is paid once, with the first of its tests, and
 * its paths count when that test ends. A shared cost is paid with the first test that needs it. No score is
 * ever NaN. */

#include "model/suite.h"

/* Running tests one after another: the time spent and what is covered so far. */
typedef struct {
    const Suite *suite;
    int64_t elapsed_ns;
    int64_t shared_ns; /* the part of that which is shared costs */
    uint32_t covered_count;
    bool *covered;       /* by requirement */
    bool *class_started; /* by class */
    bool *paid;          /* by shared cost */
} Playback;

Playback playback_start(const Suite *suite);
/* What running the test next would add to the time. */
int64_t playback_cost_of(const Playback *playback, uint32_t test);
int64_t playback_cost_of_all(const Playback *playback, const uint32_t *tests, uint32_t count);
void playback_run(Playback *playback, uint32_t test);
/* The same, where only the time matters. */
void playback_pay(Playback *playback, uint32_t test);
void playback_release(Playback *playback);

int64_t suite_total_cost(const Suite *suite);
int64_t selection_cost(const Suite *suite, const uint32_t *tests, uint32_t count);
uint32_t selection_coverage(const Suite *suite, const uint32_t *tests, uint32_t count);

/* A cost, and the part of it that is shared costs. */
typedef struct {
    int64_t time_ns, shared_ns;
} Price;

Price selection_price(const Suite *suite, const uint32_t *tests, uint32_t count);
int64_t suite_shared_cost(const Suite *suite);

/* The time of the kept tests, with the ordered classes that they are in: no budget can be less. */
int64_t suite_forced_cost(const Suite *suite);

/* The share of the tests, and of the time, that a selection saves. */
double selection_rffs(const Suite *suite, uint32_t count);
double selection_rfft(const Suite *suite, const uint32_t *tests, uint32_t count);

/* Coverage effectiveness: the mean share of the requirements that is covered while the list runs. With no
 * requirements it is 1, and with no time it is the share covered. */
double order_ce(const Suite *suite, const uint32_t *tests, uint32_t count);

/* Rearranges an order as JUnit would run it: each class, nested or not, runs together where its first test
 * stood, and the tests inside an ordered class run in the suite's order. */
void order_regroup(const Suite *suite, uint32_t *tests, uint32_t count);
double order_ce_as_run(const Suite *suite, const uint32_t *tests, uint32_t count);

/* Brings the classes of each context together, where the first of them stood. */
void order_group_contexts(const Suite *suite, uint32_t *tests, uint32_t count);

/* 0 to test_count - 1; the caller frees it. */
uint32_t *order_original(const Suite *suite);
