#pragma once

/* Figures for people, returned by value: printf("%s", human_duration(ns).text). */

#include <stdint.h>

typedef struct {
    char text[96];
} Human;

/* 0 ms, 0.042 ms, 4.2 ms, 420 ms, 4.20 s, 42.0 s, 4m 20s, 4h 20m */
Human human_duration(int64_t ns);

/* A fraction as 42.5%. Only 0 gives 0%, and only 1 gives 100%. */
Human human_percent(double fraction);

/* The share of a whole, which may be 0. */
Human human_share(double part, double whole);

/* 1,234,567 */
Human human_count(uint64_t count);

/* tests, classes, branches */
Human human_nouns(const char *noun);

/* 1 test, 1,200 tests, 2 classes */
Human human_plural(uint64_t count, const char *noun);
