#include "solve/best/setups.h"

#include "support/memory.h"

#include <stdlib.h>

int64_t start_classes(const Suite *suite, uint32_t innermost, uint32_t outside, bool *started) {
    int64_t total = 0;
    for (uint32_t at = innermost; at != outside && !started[at]; at = suite->classes[at].parent) {
        started[at] = true;
        total += suite->classes[at].setup_ns;
    }
    return total;
}

void attach_setups(Matrix *matrix, const Suite *suite, const bool *started) {
    uint32_t *innermost = NEW_ARRAY(uint32_t, suite->class_count);
    matrix->setups = NEW_ARRAY(Setup, suite->class_count);
    for (uint32_t i = 0; i < suite->class_count; i++) {
        const SuiteClass *owner = &suite->classes[i];
        innermost[i] = owner->parent == NO_CLASS ? NONE : innermost[owner->parent];
        if (owner->setup_ns > 0 && !started[i]) {
            matrix->setups[matrix->setup_count] = (Setup){owner->setup_ns, innermost[i]};
            innermost[i] = matrix->setup_count++;
        }
    }
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        uint32_t owner = matrix->setup_of[column];
        matrix->setup_of[column] = owner == NO_CLASS ? NONE : innermost[owner];
    }
    free(innermost);
}

uint32_t shared_class(const Suite *suite, uint32_t test) {
    uint32_t ordered = suite_ordered_class(suite, test);
    return ordered == NO_CLASS ? suite->tests[test].class_index : suite->classes[ordered].parent;
}
