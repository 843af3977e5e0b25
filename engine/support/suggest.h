#pragma once

#include <stddef.h>

/* Finds what a mistyped word may have meant: start with the word, and offer each candidate. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
