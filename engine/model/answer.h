#pragma once

/* What `reduce` and `prioritize` found, as their reports need it. */

#include "model/input.h"
#include "model/metrics.h"

enum { TRADE_OFF_SHARES = 4 };

typedef struct {
    CriterionKind kind;
    uint32_t requirement_count, test_count;
    Price price;
} CoarserReduction;

/* What less coverage, or a coarser criterion, would cost. */
typedef struct {
    size_t share_count; /* 0 if it was not worked out */
    double shares[TRADE_OFF_SHARES];
    Price prices[TRADE_OFF_SHARES];
    size_t coarser_count;
    CoarserReduction coarser[CRITERION_KIND_COUNT];
} TradeOff;

/* The branches that a reduction leaves out. */
typedef struct {
    uint32_t count, uncovered; /* both 0 if it was not worked out */
    int64_t for_faults_ns;     /* what --for faults would take; 0 under a budget */
} BranchGap;

typedef struct {
    const Input *input;
    const char *algorithm;
    const char *metric; /* NULL if the algorithm has none */
    const uint32_t *tests;
    uint32_t count;
    bool for_faults, minimizes_size, flat;
    bool has_budget;
    int64_t budget_ns;
    bool optimal, least_size;
    bool has_lower_bound;
    int64_t lower_bound; /* nanoseconds, or tests if it minimizes size */
    bool interrupted;
    double solve_seconds;
    TradeOff trade_off;
    BranchGap branches;
} Answer;
