#pragma once

/* SplitMix64: a seed gives the same numbers on every machine. Start one as `Random random = {seed}`. */

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t value = random->state += 0x9e3779b97f4a7c15;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

/* From 0 to bound - 1; 0 if the bound is 0. */
static inline uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double random_fraction(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

static inline void random_shuffle(Random *random, uint32_t *values, uint32_t count) {
    for (uint32_t left = count; left > 1; left--) {
        uint32_t chosen = random_below(random, left);
        uint32_t value = values[chosen];
        values[chosen] = values[left - 1];
        values[left - 1] = value;
    }
}
