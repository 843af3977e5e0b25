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
} Program;

static uint32_t *find_slot(const Program *program, TestMask done) {
    uint64_t hash = ((uint64_t)done ^ (uint64_t)(done >> 64) * 0xC2B2AE3D27D4EB4FU) * 0x9E3779B97F4A7C15U;
    size_t slot = hash >> (64 - __builtin_ctzll(program->slot_count));
    while (program->slots[slot] && program->states[program->slots[slot]].done != done)
        slot = (slot + 1) & (program->slot_count - 1);
    return &program->slots[slot];
}

static void grow_slots(Program *program) {
    free(program->slots);
    program->slot_count = program->slot_count ? 4 * program->slot_count : 64;
    program->slots = NEW_ARRAY(uint32_t, program->slot_count);
    for (uint32_t i = 1; i < program->state_count; i++)
        *find_slot(program, program->states[i].done) = i;
}

static void reach(Program *program, State state) {
    if (2 * program->state_count >= program->slot_count)
        grow_slots(program);
    uint32_t *slot = find_slot(program, state.done);
    if (!*slot) {
        int size =
            __builtin_popcountll((uint64_t)state.done) + __builtin_popcountll((uint64_t)(state.done >> 64));
        RESERVE(program->states, program->state_capacity, program->state_count + 1);
        state.next_in_layer = program->layers[size];
        *slot = program->layers[size] = (uint32_t)program->state_count++;
        program->states[*slot] = state;
    } else if (state.waiting < program->states[*slot].waiting) {
        state.next_in_layer = program->states[*slot].next_in_layer;
        program->states[*slot] = state;
    }
}

static void expand(Program *program, uint32_t index) {
    const SmallLineup *small = &program->small;
    Outlook *outlook = &program->outlook;
    State state = program->states[index];
    outlook_from(outlook, small, state.done, program->effort);
    if (state.waiting + outlook_least_waiting(outlook, small, program->effort) >= program->best_waiting)
        return;
    if (outlook->uncovered == 0) {
        program->best_waiting = state.waiting;
        program->best_state = index;
        return;
    }
    FOR_EACH_TEST (test, outlook_next_tests(outlook, small, state.done)) {
        Waiting waiting = state.waiting +
                          (Waiting)outlook->uncovered * (uint64_t)small_lineup_price(small, state.done, test);
        if (waiting < program->best_waiting)
            reach(program, (State){outlook_after(outlook, small, state.done, test), waiting, index, test, 0});
        program->effort->work += 40 + outlook->row_count;
    }
}

/* Puts the tests on the way to the best state first. The others add nothing, and keep their order. */
static void read_order(const Program *program, uint32_t *order) {
    uint32_t reversed[MOST_TESTS_TO_ORDER_EXACTLY], count = 0;
    TestMask on_the_way = 0;
    for (const State *state = &program->states[program->best_state]; state->previous;
         state = &program->states[state->previous])
        on_the_way |= test_bit(state->last_test);
    for (uint32_t i = program->small.count; i-- > 0;)
        if (!(on_the_way & test_bit(order[i])))
            reversed[count++] = order[i];
    for (const State *state = &program->states[program->best_state]; state->previous;
         state = &program->states[state->previous])
        reversed[count++] = state->last_test;
    for (uint32_t i = 0; i < count; i++)
        order[i] = reversed[count - 1 - i];
}

static bool expand_all(Program *program) {
    for (uint32_t size = 0; size <= program->small.count; size++)
        for (uint32_t index = program->layers[size]; index; index = program->states[index].next_in_layer) {
            if (program->state_count > MOST_STATES || effort_spent(program->effort))
                return false;
            expand(program, index);
        }
    return true;
}

bool order_exactly(const Lineup *lineup, uint32_t *order, Effort *effort) {
    Program program = {.small = small_lineup_of(lineup),
                       .outlook.rows = NEW_ARRAY(MaskedValue, lineup->table.column_count),
                       .state_count = 1,
                       .best_waiting = lineup_waiting(lineup, order),
                       .effort = effort};
    RESERVE(program.states, program.state_capacity, 1);
    reach(&program, (State){0});
    bool complete = expand_all(&program);

    if (complete && program.best_state) {
        read_order(&program, order);
        arrange(lineup, order, ARRANGE_GROUPS_ONLY, 0, effort);
    }
    small_lineup_release(&program.small);
    free(program.outlook.rows);
    free(program.states);
    free(program.slots);
    return complete;
}
