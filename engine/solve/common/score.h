#pragma once

/* The greedy choice metrics, and a queue that yields the best candidate first. */

#include "solve/common/technique.h"

typedef struct {
    uint64_t gain;
    int64_t cost;
} Score;

/* Positive if `a` is the better, 0 for a tie. Ratios compare exactly, a cost of 0 counting as 1 ns. */
static inline int score_compare(Metric metric, Score a, Score b) {
    if (metric == BY_COST)
        return (a.cost < b.cost) - (a.cost > b.cost);
    if (metric == BY_COVERAGE)
        return (a.gain > b.gain) - (a.gain < b.gain);
    unsigned __int128 left = (unsigned __int128)a.gain * (uint64_t)(b.cost ? b.cost : 1);
    unsigned __int128 right = (unsigned __int128)b.gain * (uint64_t)(a.cost ? a.cost : 1);
    return (left > right) - (left < right);
}

#define GAIN_LEVELS 4

/* Later gains break ties, which only HGS uses; then the lower row wins. */
typedef struct {
    uint32_t gains[GAIN_LEVELS];
    int64_t cost;
    uint32_t row;
} Candidate;

/* A binary heap. Gains only fall, so a technique may leave them stale and check just the one on top. */
typedef struct {
    Candidate *items;
    uint32_t count;
    Metric metric;
} Queue;

Queue queue_create(Metric metric, uint32_t capacity);
void queue_push(Queue *queue, Candidate candidate);
Candidate queue_pop(Queue *queue);
void queue_release(Queue *queue);
