#include "model/verify.h"

#include "model/metrics.h"
#include "support/memory.h"

#include <stdlib.h>

static bool mark_distinct(const Suite *suite, const uint32_t *tests, uint32_t count, bool *chosen,
                          Error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (tests[i] >= suite->test_count)
            return error_set(error, "test %u is not in the suite", tests[i]);
        if (chosen[tests[i]])
            return error_set(error, "%s is listed twice", suite->tests[tests[i]].name);
        chosen[tests[i]] = true;
    }
    return true;
}

static bool holds_what_it_must(const Suite *suite, const bool *chosen, Error *error) {
    bool *started = NEW_ARRAY(bool, suite->class_count);
    for (uint32_t i = 0; i < suite->test_count; i++) {
        uint32_t ordered = suite_ordered_class(suite, i);
        if (chosen[i] && ordered != NO_CLASS)
            started[ordered] = true;
    }
    bool holds = true;
    for (uint32_t i = 0; holds && i < suite->test_count; i++) {
        uint32_t ordered = suite_ordered_class(suite, i);
        if (!chosen[i] && suite->tests[i].keep != KEEP_NOT_FORCED)
            holds = error_set(error, "%s must be kept but is left out", suite->tests[i].name);
        else if (!chosen[i] && ordered != NO_CLASS && started[ordered])
            holds = error_set(error, "%s is left out of its ordered class", suite->tests[i].name);
    }
    free(started);
    return holds;
}

bool verify_selection(const Suite *suite, const uint32_t *tests, uint32_t count, Error *error) {
    bool *chosen = NEW_ARRAY(bool, suite->test_count);
    bool valid =
        mark_distinct(suite, tests, count, chosen, error) && holds_what_it_must(suite, chosen, error);
    free(chosen);
    return valid;
}

bool verify_cover(const Suite *suite, const uint32_t *tests, uint32_t count, Error *error) {
    if (!verify_selection(suite, tests, count, error))
        return false;
    uint32_t covered = selection_coverage(suite, tests, count);
    return covered == suite->requirement_count ||
           error_set(error, "only %u of %u requirements are covered", covered, suite->requirement_count);
}

bool verify_permutation(const Suite *suite, const uint32_t *tests, uint32_t count, Error *error) {
    if (count != suite->test_count)
        return error_set(error, "the order has %u of %u tests", count, suite->test_count);
    return verify_selection(suite, tests, count, error);
}
