#include "solve/common/fill.h"

#include "solve/common/heap.h"
#include "solve/common/purse.h"
#include "support/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* Charging a whole overhead to one unit keeps a greedy pass from ever starting a dear class or context, and
 * spreading it over all its users starts too many. So each pass divides it by one of these powers of the
 * number of users, and the best pass wins. Unlike pow(), these round alike in every C library. */
typedef double Spread(double users);

static double over_one(double users) {
    (void)users;
    return 1;
}

static double over_all(double users) {
    return users;
}

static Spread *const SPREADS[] = {over_one, sqrt, over_all};

/* The rows of the table are the units. */
typedef struct {
    const Units *units;
    const Filling *filling;
    Purse purse;
    Incidence users; /* by overhead */
    Returns returns;
    double *charges; /* by overhead: what each user is charged while it is unpaid */
    double *prices;  /* by unit, with those charges */
    double *gains;   /* by unit, when it was last weighed */
    double *keys;    /* by unit: that of its live entry in the heap, or NAN */
    bool *taken;
    Heap heap;
    double value;
} Pass;

static double key_of(const Pass *pass, uint32_t unit) {
    return pass->gains[unit] / (fmax(pass->prices[unit], 0) + 1);
}

static void offer(Pass *pass, uint32_t unit) {
    pass->keys[unit] = key_of(pass, unit);
    heap_push(&pass->heap, (HeapEntry){pass->keys[unit], unit});
}

static void relieve_users(Pass *pass, uint32_t overhead) {
    IdSet users = incidence_list(&pass->users, overhead);
    for (const uint32_t *user = users.ids; user < users.ids + users.count; user++) {
        pass->prices[*user] -= pass->charges[overhead];
        if (!isnan(pass->keys[*user]) && !is_near_enough(pass->keys[*user], key_of(pass, *user)))
            offer(pass, *user);
    }
}

static void take(Pass *pass, uint32_t unit) {
    assert(!pass->taken[unit]);
    pass->taken[unit] = true;
    pass->value += returns_take(&pass->returns, unit);
    IdSet overheads = incidence_list(&pass->purse.overheads, unit);
    for (uint32_t i = 0; i < overheads.count; i++)
        if (pass->purse.costs[overheads.ids[i]] > 0)
            relieve_users(pass, overheads.ids[i]);
    purse_pay(&pass->purse, unit);
}

/* A unit that does not fit never will, since its price falls only by what is spent. */
static void take_greedily(Pass *pass, const bool *offered) {
    for (uint32_t unit = 0; unit < pass->units->count; unit++) {
        if (!pass->taken[unit] && (!offered || offered[unit])) {
            pass->gains[unit] = returns_gain(&pass->returns, unit);
            offer(pass, unit);
        }
    }
    while (pass->heap.count > 0) {
        HeapEntry top = heap_pop(&pass->heap);
        if (top.key != pass->keys[top.id])
            continue;
        pass->keys[top.id] = NAN;
        if (purse_price(&pass->purse, top.id) > pass->filling->budget_ns - pass->purse.spent_ns)
            continue;
        pass->gains[top.id] = returns_gain(&pass->returns, top.id);
        if (pass->heap.count > 0 && !is_near_enough(key_of(pass, top.id), pass->heap.items[0].key))
            offer(pass, top.id);
        else if (pass->gains[top.id] > 0 || pass->filling->returns == DIMINISHING)
            take(pass, top.id);
    }
}

static void set_prices(Pass *pass, Spread *spread) {
    for (uint32_t unit = 0; unit < pass->units->count; unit++) {
        pass->prices[unit] = (double)pass->units->costs[unit];
        pass->keys[unit] = NAN;
    }
    for (uint32_t overhead = 0; overhead < pass->purse.overhead_count; overhead++) {
        IdSet users = incidence_list(&pass->users, overhead);
        pass->charges[overhead] = (double)pass->purse.costs[overhead] / spread(fmax(users.count, 1));
        for (uint32_t i = 0; i < users.count; i++)
            pass->prices[users.ids[i]] += pass->charges[overhead];
    }
}

static Pass pass_start(const Suite *suite, const Units *units, const Table *table, const Filling *filling) {
    Pass pass = {.units = units,
                 .filling = filling,
                 .purse = purse_start(suite, units),
                 .returns = returns_start(table, filling->returns),
                 .prices = NEW_ARRAY(double, units->count),
                 .gains = NEW_ARRAY(double, units->count),
                 .keys = NEW_ARRAY(double, units->count),
                 .taken = NEW_ARRAY(bool, units->count)};
    pass.users = incidence_transpose(&pass.purse.overheads, pass.purse.overhead_count);
    pass.charges = NEW_ARRAY(double, pass.purse.overhead_count);
    return pass;
}

static void pass_release(Pass *pass) {
    purse_release(&pass->purse);
    incidence_release(&pass->users);
    returns_release(&pass->returns);
    free(pass->charges);
    free(pass->prices);
    free(pass->gains);
    free(pass->keys);
    free(pass->taken);
    free(pass->heap.items);
}

static void list_taken(const Pass *pass, Solution *solution) {
    solution->count = 0;
    for (uint32_t unit = 0; unit < pass->units->count; unit++) {
        IdSet tests = incidence_list(&pass->units->tests, unit);
        for (uint32_t i = 0; pass->taken[unit] && i < tests.count; i++)
            solution->tests[solution->count++] = tests.ids[i];
    }
    ids_sort_unique(solution->tests, solution->count);
}

Solution fill_budget(const Suite *suite, Filling filling) {
    Units units = units_of(suite);
    Table table = table_of(suite, &units, false);
    bool *favourites = units_listed(suite, &units, &filling.favourites);
    Solution best = {.tests = NEW_ARRAY(uint32_t, suite->test_count)};
    double best_value = -1;
    bool has_overheads = true;
    for (size_t i = 0; has_overheads && i < sizeof SPREADS / sizeof *SPREADS; i++) {
        Pass pass = pass_start(suite, &units, &table, &filling);
        has_overheads = pass.purse.overheads.starts[units.count] > 0;
        set_prices(&pass, SPREADS[i]);
        for (uint32_t unit = 0; unit < units.count; unit++)
            if (units.kept[unit])
                take(&pass, unit);
        take_greedily(&pass, favourites);
        take_greedily(&pass, NULL);
        if (pass.value > best_value) {
            best_value = pass.value;
            list_taken(&pass, &best);
        }
        pass_release(&pass);
    }
    free(favourites);
    table_release(&table);
    units_release(&units);
    return best;
}
