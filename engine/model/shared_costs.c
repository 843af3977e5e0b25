#include "model/shared_costs.h"

#include "model/metrics.h"
#include "model/needs.h"
#include "support/memory.h"

#include <stdlib.h>

static SharedCost shared_cost_of(const Recording *recording, uint32_t work) {
    if (work < recording->once.count) {
        const Scope *scope = &recording->once.scopes[work];
        return (SharedCost){copy_string(scope->name), scope->cost_ns, .is_context = true};
    }
    const Initializer *initializer = &recording->initializers[work - recording->once.count];
    return (SharedCost){.name = copy_string(recording->tree->methods[initializer->method].frame),
                        .cost_ns = initializer->cost_ns};
}

const Scope **suite_add_shared_costs(Suite *suite, const Recording *recording) {
    Needs needs = needs_of(recording);
    uint32_t *numbers = NEW_ARRAY(uint32_t, needs.work_count); /* plus one */
    const Scope **scopes = NEW_ARRAY(const Scope *, needs.work_count);
    suite->shared = NEW_ARRAY(SharedCost, needs.work_count);
    int64_t room_ns = SUITE_MOST_COST_NS; /* a damaged file may claim any time */
    for (uint32_t test = 0; test < suite->test_count; test++) {
        IdSet works = needs_of_test(&needs, &recording->tests.scopes[test]);
        for (uint32_t *work = works.ids; work < works.ids + works.count; work++) {
            if (numbers[*work] == 0) {
                SharedCost shared = shared_cost_of(recording, *work);
                shared.cost_ns = shared.cost_ns < room_ns ? shared.cost_ns : room_ns;
                room_ns -= shared.cost_ns;
                scopes[suite->shared_count] =
                    *work < recording->once.count ? &recording->once.scopes[*work] : NULL;
                suite->shared[suite->shared_count++] = shared;
                numbers[*work] = suite->shared_count;
            }
            *work = numbers[*work] - 1;
        }
        ids_sort_unique(works.ids, works.count);
        suite->tests[test].needs = works;
    }
    free(numbers);
    needs_release(&needs);
    return scopes;
}

int64_t recording_shared_cost(const Recording *recording) {
    Suite suite = {.tests = NEW_ARRAY(SuiteTest, recording->tests.count),
                   .test_count = recording->tests.count};
    free(suite_add_shared_costs(&suite, recording));
    int64_t cost_ns = suite_shared_cost(&suite);
    suite_release(&suite);
    return cost_ns;
}
