#include "model/shared_costs.h"

#include "base/hash.h"
#include "model/needs.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    uint32_t user_count;
    uint64_t users_hash;
    bool is_priced;
    uint32_t shared; /* its shared cost, once it is priced */
} Work;

typedef struct {
    Suite *suite;
    Needs needs;
    Work *works;
    const Scope **scopes;
    NameTable user_sets; /* of loadings, by their hashes */
    IdList shared_of_set;
    int64_t room_ns; /* a damaged file may claim any time */
} Pricing;

static int64_t cost_of(const Needs *needs, uint32_t work) {
    const Recording *recording = needs->recording;
    if (work >= needs->first_loading) {
        int64_t ns = recording->loadings[work - needs->first_loading].cost_ns;
        return (int64_t)(needs->loading_scale * (double)(ns < SUITE_MOST_COST_NS ? ns : SUITE_MOST_COST_NS));
    }
    return work < recording->once.count ? recording->once.scopes[work].cost_ns
                                        : recording->initializers[work - recording->once.count].cost_ns;
}

static char *name_of(const Needs *needs, uint32_t work) {
    const Recording *recording = needs->recording;
    if (work >= needs->first_loading)
        return format_string("first use of classes, from %s",
                             recording->loadings[work - needs->first_loading].first_class);
    if (work < recording->once.count)
        return copy_string(recording->once.scopes[work].name);
    return copy_string(
        recording->tree->methods[recording->initializers[work - recording->once.count].method].frame);
}

static int64_t take_cost(const Needs *needs, uint32_t work, int64_t *room_ns) {
    int64_t ns = cost_of(needs, work) < *room_ns ? cost_of(needs, work) : *room_ns;
    *room_ns -= ns;
    return ns;
}

static uint32_t add_shared(Pricing *pricing, uint32_t work) {
    const ScopeList *once = &pricing->needs.recording->once;
    Suite *suite = pricing->suite;
    pricing->scopes[suite->shared_count] = work < once->count ? &once->scopes[work] : NULL;
    suite->shared[suite->shared_count] =
        (SharedCost){name_of(&pricing->needs, work), .is_context = work < once->count};
    return suite->shared_count++;
}

/* Loadings are many, and no plan can tell apart those that the same tests need. */
static uint32_t find_or_add_shared(Pricing *pricing, uint32_t work) {
    if (work < pricing->needs.first_loading)
        return add_shared(pricing, work);
    uint32_t set = name_table_add(&pricing->user_sets, NAME_OF_VALUE(pricing->works[work].users_hash));
    if (set == pricing->shared_of_set.count)
        id_list_push(&pricing->shared_of_set, add_shared(pricing, work));
    return pricing->shared_of_set.ids[set];
}

/* Turns the test's pieces of work into shared costs. What it alone loads is its own cost. */
static void price_needs(Pricing *pricing, SuiteTest *test) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < test->needs.count; i++) {
        uint32_t index = test->needs.ids[i];
        Work *work = &pricing->works[index];
        if (index >= pricing->needs.first_loading && work->user_count == 1) {
            test->cost_ns += take_cost(&pricing->needs, index, &pricing->room_ns);
            continue;
        }
        if (!work->is_priced) {
            work->shared = find_or_add_shared(pricing, index);
            pricing->suite->shared[work->shared].cost_ns +=
                take_cost(&pricing->needs, index, &pricing->room_ns);
        }
        work->is_priced = true;
        test->needs.ids[count++] = work->shared;
    }
    test->needs.count = ids_sort_unique(test->needs.ids, count);
}

const Scope **suite_add_shared_costs(Suite *suite, const Recording *recording) {
    Pricing pricing = {.suite = suite, .needs = needs_of(recording), .room_ns = SUITE_MOST_COST_NS};
    pricing.works = NEW_ARRAY(Work, pricing.needs.work_count);
    pricing.scopes = NEW_ARRAY(const Scope *, pricing.needs.work_count);
    suite->shared = NEW_ARRAY(SharedCost, pricing.needs.work_count);
    for (uint32_t test = 0; test < suite->test_count; test++) {
        IdSet needed = suite->tests[test].needs =
            needs_of_test(&pricing.needs, &recording->tests.scopes[test]);
        uint64_t hash = hash_text(NAME_OF_VALUE(test), 0);
        for (uint32_t i = 0; i < needed.count; i++) {
            pricing.works[needed.ids[i]].user_count++;
            pricing.works[needed.ids[i]].users_hash ^= hash;
        }
    }
    for (uint32_t test = 0; test < suite->test_count; test++)
        price_needs(&pricing, &suite->tests[test]);
    free(pricing.works);
    name_table_release(&pricing.user_sets);
    id_list_release(&pricing.shared_of_set);
    needs_release(&pricing.needs);
    return pricing.scopes;
}

int64_t recording_shared_cost(const Recording *recording) {
    if (recording->tests.count == 0)
        return 0;
    Needs needs = needs_of(recording);
    bool *paid = NEW_ARRAY(bool, needs.work_count);
    int64_t room_ns = SUITE_MOST_COST_NS, ns = 0;
    for (uint32_t test = 0; test < recording->tests.count; test++) {
        IdSet needed = needs_of_test(&needs, &recording->tests.scopes[test]);
        for (uint32_t *work = needed.ids; work < needed.ids + needed.count; paid[*work++] = true)
            ns += paid[*work] ? 0 : take_cost(&needs, *work, &room_ns);
        id_set_release(&needed);
    }
    free(paid);
    needs_release(&needs);
    return ns;
}
