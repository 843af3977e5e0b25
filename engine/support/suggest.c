#include "support/suggest.h"

#include "support/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's, ignoring case. */
static size_t edit_distance(const char *a, const char *b) {
    size_t length = strlen(b);
    size_t *row = NEW_ARRAY(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = least(replaced, least(row[j], row[j - 1]) + 1);
        }
    }
    size_t distance = row[length];
    free(row);
    return distance;
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t length = strlen(suggestion->typed);
    size_t other = strlen(candidate);
    size_t distance = length > other + 2 || other > length + 2 ? other + length
                                                               : edit_distance(suggestion->typed, candidate);
    if (length >= 3 && strcasestr(candidate, suggestion->typed))
        distance = least(distance, 2);
    else if (distance > (length < 4 ? 1 : 2))
        return;
    if (!suggestion->best || distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
