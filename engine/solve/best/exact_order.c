#include "solve/best/exact_order.h"

#include "solve/best/arrange.h"
#include "solve/best/small_lineup.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES = 1 << 21 };

/* The least waiting, of all requirements so far, with which a set of tests can have run. */
typedef struct {
    TestMask done;
    Waiting waiting;
    uint32_t previous, last_test;
    uint32_t next_in_layer;
} State;

typedef struct {
    SmallLineup small;
    Outlook outlook;
    State *states; /* the first is unused, so that 0 means none */
    size_t state_count, state_capacity;
    uint32_t *slots; /* open addressing */
    size_t slot_count;
    uint32_t layers[MOST_TESTS_TO_ORDER_EXACTLY + 1]; /* the states with each number of tests */
    Waiting best_waiting;
    uint32_t best_state;
    Effort *effort;
} StateSpace;

static uint32_t *find_slot(const StateSpace *space, TestMask done) {
    uint64_t hash = ((uint64_t)done ^ (uint64_t)(done >> 64) * 0xC2B2AE3D27D4EB4FU) * 0x9E3779B97F4A7C15U;
    size_t slot = hash >> (64 - __builtin_ctzll(space->slot_count));
    while (space->slots[slot] && space->states[space->slots[slot]].done != done)
        slot = (slot + 1) & (space->slot_count - 1);
    return &space->slots[slot];
}

static void grow_slots(StateSpace *space) {
    free(space->slots);
    space->slot_count = space->slot_count ? 4 * space->slot_count : 64;
    space->slots = NEW_ARRAY(uint32_t, space->slot_count);
    for (uint32_t i = 1; i < space->state_count; i++)
        *find_slot(space, space->states[i].done) = i;
}

static void reach(StateSpace *space, State state) {
    if (2 * space->state_count >= space->slot_count)
        grow_slots(space);
    uint32_t *slot = find_slot(space, state.done);
    if (!*slot) {
        int size =
            __builtin_popcountll((uint64_t)state.done) + __builtin_popcountll((uint64_t)(state.done >> 64));
        RESERVE(space->states, space->state_capacity, space->state_count + 1);
        state.next_in_layer = space->layers[size];
        *slot = space->layers[size] = (uint32_t)space->state_count++;
        space->states[*slot] = state;
    } else if (state.waiting < space->states[*slot].waiting) {
        state.next_in_layer = space->states[*slot].next_in_layer;
        space->states[*slot] = state;
    }
}

static void expand(StateSpace *space, uint32_t index) {
    const SmallLineup *small = &space->small;
    Outlook *outlook = &space->outlook;
    State state = space->states[index];
    outlook_from(outlook, small, state.done, space->effort);
    if (state.waiting + outlook_least_waiting(outlook, small, space->effort) >= space->best_waiting)
        return;
    if (outlook->uncovered == 0) {
        space->best_waiting = state.waiting;
        space->best_state = index;
        return;
    }
    FOR_EACH_TEST (test, outlook_next_tests(outlook, small, state.done)) {
        Waiting waiting = state.waiting +
                          (Waiting)outlook->uncovered * (uint64_t)small_lineup_price(small, state.done, test);
        if (waiting < space->best_waiting)
            reach(space, (State){outlook_after(outlook, small, state.done, test), waiting, index, test, 0});
        space->effort->work += 40 + outlook->row_count;
    }
}

/* Puts the tests on the way to the best state first. The others add nothing, and keep their order. */
static void read_order(const StateSpace *space, uint32_t *order) {
    uint32_t reversed[MOST_TESTS_TO_ORDER_EXACTLY], count = 0;
    TestMask on_the_way = 0;
    for (const State *state = &space->states[space->best_state]; state->previous;
         state = &space->states[state->previous])
        on_the_way |= test_bit(state->last_test);
    for (uint32_t i = space->small.count; i-- > 0;)
        if (!(on_the_way & test_bit(order[i])))
            reversed[count++] = order[i];
    for (const State *state = &space->states[space->best_state]; state->previous;
         state = &space->states[state->previous])
        reversed[count++] = state->last_test;
    for (uint32_t i = 0; i < count; i++)
        order[i] = reversed[count - 1 - i];
}

static bool expand_all(StateSpace *space) {
    for (uint32_t size = 0; size <= space->small.count; size++)
        for (uint32_t index = space->layers[size]; index; index = space->states[index].next_in_layer) {
            if (space->state_count > MOST_STATES || effort_spent(space->effort))
                return false;
            expand(space, index);
        }
    return true;
}

bool order_exactly(const Lineup *lineup, uint32_t *order, Effort *effort) {
    StateSpace space = {.small = small_lineup_of(lineup),
                        .outlook.rows = NEW_ARRAY(MaskedValue, lineup->table.column_count),
                        .state_count = 1,
                        .best_waiting = lineup_waiting(lineup, order),
                        .effort = effort};
    RESERVE(space.states, space.state_capacity, 1);
    reach(&space, (State){0});
    bool complete = expand_all(&space);

    if (complete && space.best_state) {
        read_order(&space, order);
        arrange(lineup, order, ARRANGE_GROUPS_ONLY, 0, effort);
    }
    small_lineup_release(&space.small);
    free(space.outlook.rows);
    free(space.states);
    free(space.slots);
    return complete;
}
