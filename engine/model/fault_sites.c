#include "model/fault_sites.h"

#include "support/memory.h"

#include <stdlib.h>

/* What a branch weighs, and all the calls into one method together. */
enum { UNIT = 256 };

void fault_sites_init(RecordedSuite *sites, const Input *input) {
    input_suite_under(input, (Criterion){.kind = CRITERION_EDGE, .joined = 1U << CRITERION_BRANCH}, sites);
    Suite *suite = &sites->suite;
    for (uint32_t i = 0; i < suite->test_count; i++)
        suite->tests[i].keep = input->suite.tests[i].keep;
    uint32_t *callers = NEW_ARRAY(uint32_t, input->recording.tree->method_count);
    for (uint32_t i = 0; i < suite->requirement_count; i++) {
        Requirement site = requirement_at(&sites->requirements, sites->keys[i]);
        callers[site.method] += site.kind == CRITERION_EDGE;
    }
    suite->weights = NEW_ARRAY(uint32_t, suite->requirement_count);
    for (uint32_t i = 0; i < suite->requirement_count; i++) {
        Requirement site = requirement_at(&sites->requirements, sites->keys[i]);
        suite->weights[i] =
            site.kind == CRITERION_EDGE ? (UNIT + callers[site.method] - 1) / callers[site.method] : UNIT;
    }
    free(callers);
}
