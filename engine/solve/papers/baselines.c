#include "solve/papers/baselines.h"

#include "solve/common/purse.h"
#include "solve/common/score.h"
#include "support/memory.h"
#include "support/random.h"

#include <stdlib.h>

/* `order` arrives holding the units in their original order. */
typedef void Arrange(const Units *units, const SolveOptions *options, uint32_t *order);

static bool order_by(Arrange *arrange, const Suite *suite, const SolveOptions *options, Solution *solution) {
    Units units = units_of(suite);
    uint32_t *order = NEW_ARRAY(uint32_t, units.count);
    for (uint32_t unit = 0; unit < units.count; unit++)
        order[unit] = unit;
    if (arrange)
        arrange(&units, options, order);
    *solution = units_to_solution(suite, &units, order, units.count, options);
    free(order);
    units_release(&units);
    return true;
}

static void reverse(const Units *units, const SolveOptions *options, uint32_t *order) {
    (void)options;
    for (uint32_t i = 0; i < units->count; i++)
        order[i] = units->count - 1 - i;
}

static void shuffle(const Units *units, const SolveOptions *options, uint32_t *order) {
    Random random = {options->seed};
    random_shuffle(&random, order, units->count);
}

static void sort_by_cost(const Units *units, const SolveOptions *options, uint32_t *order) {
    (void)options;
    Queue queue = queue_create(BY_COST, units->count);
    for (uint32_t unit = 0; unit < units->count; unit++)
        queue_push(&queue, (Candidate){.cost = units->costs[unit], .row = unit});
    for (uint32_t i = 0; i < units->count; i++)
        order[i] = queue_pop(&queue).row;
    queue_release(&queue);
}

bool original_order(const Suite *suite, const SolveOptions *options, Solution *solution, Error *error) {
    (void)error;
    return order_by(NULL, suite, options, solution);
}

bool reversed_order(const Suite *suite, const SolveOptions *options, Solution *solution, Error *error) {
    (void)error;
    return order_by(reverse, suite, options, solution);
}

bool random_order(const Suite *suite, const SolveOptions *options, Solution *solution, Error *error) {
    (void)error;
    return order_by(shuffle, suite, options, solution);
}

bool fastest_first_order(const Suite *suite, const SolveOptions *options, Solution *solution, Error *error) {
    (void)error;
    return order_by(sort_by_cost, suite, options, solution);
}
