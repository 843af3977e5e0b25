#include "format/plan.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Plan plan;
    Error error;
    if (!plan_parse(&plan, (Text){(const char *)data, size}, "fuzz.plan", &error))
        return 0;
    uint32_t run_count = 0;
    for (const PlanEntry *entry = plan.tests.entries; entry < plan.tests.entries + plan.tests.count;
         entry++) {
        if (plan_find(&plan, text_of(entry->name)) != entry || entry->cost_ns < PLAN_COST_UNKNOWN)
            abort();
        run_count += entry->run;
    }
    if (run_count != plan.run_count)
        abort();
    plan_release(&plan);
    return 0;
}
