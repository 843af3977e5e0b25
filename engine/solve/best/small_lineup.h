#pragma once

/* A lineup of few tests as bit masks, and what can be said about a set of tests that has run. */

#include "solve/best/effort.h"
#include "solve/best/lineup.h"

enum { MOST_TESTS_TO_ORDER_EXACTLY = 128 };

typedef unsigned __int128 TestMask;

typedef struct {
    TestMask tests;
    int64_t value; /* a row's weight, or a class's set-up time */
} MaskedValue;

typedef struct {
    uint32_t count;
    TestMask all;
    int64_t costs[MOST_TESTS_TO_ORDER_EXACTLY];   /* with the set-up that no other test shares */
    TestMask before[MOST_TESTS_TO_ORDER_EXACTLY]; /* what must have run first */
    TestMask awaited;                             /* the union of those */
    MaskedValue *rows, *setups;
    TestMask *groups;
    uint32_t row_count, setup_count, group_count;
} SmallLineup;

/* The way on from one set of tests. */
typedef struct {
    MaskedValue *rows; /* those still uncovered; the caller provides room for all */
    uint32_t row_count;
    uint64_t uncovered;
    uint64_t gains[MOST_TESTS_TO_ORDER_EXACTLY];
    uint64_t sole_gains[MOST_TESTS_TO_ORDER_EXACTLY];
} Outlook;

static inline TestMask test_bit(uint32_t test) {
    return (TestMask)1 << test;
}

static inline uint32_t lowest_test(TestMask mask) {
    return (uint32_t)((uint64_t)mask ? __builtin_ctzll((uint64_t)mask)
                                     : 64 + __builtin_ctzll((uint64_t)(mask >> 64)));
}

#define FOR_EACH_TEST(test, mask)                                                                            \
    for (TestMask test##_left = (mask); test##_left; test##_left &= test##_left - 1)                         \
        for (uint32_t test = lowest_test(test##_left), test##_once = 1; test##_once; test##_once = 0)

SmallLineup small_lineup_of(const Lineup *lineup);
void small_lineup_release(SmallLineup *small);

void outlook_from(Outlook *outlook, const SmallLineup *small, TestMask done, Effort *effort);

/* No way on waits less than this. */
Waiting outlook_least_waiting(const Outlook *outlook, const SmallLineup *small, Effort *effort);

/* Some best way on starts with one of these tests. */
TestMask outlook_next_tests(const Outlook *outlook, const SmallLineup *small, TestMask done);

/* The set after one more test. Where order is free, tests with nothing left to add count as run too, so that
 * all sets with the same coverage become one. */
TestMask outlook_after(const Outlook *outlook, const SmallLineup *small, TestMask done, uint32_t test);

int64_t small_lineup_price(const SmallLineup *small, TestMask done, uint32_t test);
