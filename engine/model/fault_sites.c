#include "model/fault_sites.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

/* What all the sites of one kind in one method weigh together. */
static const double WEIGHTS[CRITERION_KIND_COUNT] = {[CRITERION_CONTEXT] = 1000, [CRITERION_BRANCH] = 1000};

void fault_sites_init(RecordedSuite *sites, const Input *input) {
    input_suite_under(input, (Criterion){.kind = CRITERION_CONTEXT, .joined = 1U << CRITERION_BRANCH}, sites);
    Suite *suite = &sites->suite;
    for (uint32_t i = 0; i < suite->test_count; i++)
        suite->tests[i].keep = input->suite.tests[i].keep;
    uint32_t(*counts)[CRITERION_KIND_COUNT] =
        allocate_zeroed(input->recording.tree->method_count, sizeof *counts);
    for (uint32_t i = 0; i < suite->requirement_count; i++) {
        Requirement site = requirement_at(&sites->requirements, sites->keys[i]);
        counts[site.method][site.kind]++;
    }
    suite->weights = NEW_ARRAY(uint32_t, suite->requirement_count);
    for (uint32_t i = 0; i < suite->requirement_count; i++) {
        Requirement site = requirement_at(&sites->requirements, sites->keys[i]);
        suite->weights[i] = (uint32_t)lround(
            WEIGHTS[site.kind] / (site.kind == CRITERION_BRANCH ? 1 : counts[site.method][site.kind]));
    }
    free(counts);
}
