#include "solve/best/greedy.h"

#include "solve/common/heap.h"
#include "support/memory.h"

#include <stdlib.h>

static HeapEntry pop(Heap *heap, Effort *effort) {
    effort->work += 50;
    return heap_pop(heap);
}

/* The columns below each set-up. */
static Incidence setup_members(const Matrix *matrix) {
    Incidence chains = {.count = matrix->columns.count,
                        .starts = NEW_ARRAY(size_t, (size_t)matrix->columns.count + 1)};
    size_t capacity = 0;
    uint32_t size = 0;
    for (uint32_t column = 0; column < chains.count; column++) {
        FOR_EACH_SETUP (setup, matrix, column) {
            RESERVE(chains.ids, capacity, (size_t)size + 1);
            chains.ids[size++] = setup;
        }
        chains.starts[column + 1] = size;
    }
    Incidence members = incidence_transpose(&chains, matrix->setup_count);
    incidence_release(&chains);
    return members;
}

/* The outermost set-up that adding the column would pay for, or NONE. */
static uint32_t setup_opened_by(const Choice *choice, uint32_t column) {
    uint32_t opened = NONE;
    FOR_EACH_SETUP (setup, choice->matrix, column)
        if (choice->setup_users[setup] == 0 && choice->matrix->setups[setup].cost > 0)
            opened = setup;
    return opened;
}

static bool is_worth_adding(const Choice *choice, uint32_t column, Allowance allowance) {
    return choice->scores[column] > 0 && !choice_has(choice, column) &&
           choice_price(choice, column) <= allowance.cost - choice->chosen.cost;
}

static void offer(Heap *heap, const Choice *choice, uint32_t column, Allowance allowance,
                  const bool *barred) {
    if (is_worth_adding(choice, column, allowance) && !(barred && barred[column]))
        heap_push(heap, (HeapEntry){choice_merit(choice, column), column});
}

void greedy_fill(Choice *choice, Allowance allowance, const bool *barred) {
    Heap heap = {0};
    Incidence members = setup_members(choice->matrix);
    for (uint32_t column = 0; column < choice->matrix->columns.count; column++)
        offer(&heap, choice, column, allowance, barred);
    choice->effort->work += 4 * (uint64_t)choice->matrix->columns.count;
    while (heap.count > 0 && choice->uncovered_weight > allowance.uncovered) {
        HeapEntry top = pop(&heap, choice->effort);
        if (!is_worth_adding(choice, top.id, allowance))
            continue;
        if (choice_merit(choice, top.id) < top.key) {
            offer(&heap, choice, top.id, allowance, barred);
            continue;
        }
        uint32_t opened = setup_opened_by(choice, top.id);
        choice_add(choice, top.id);
        if (opened != NONE)
            FOR_EACH_ID (cheaper, &members, opened)
                offer(&heap, choice, *cheaper, allowance, barred);
    }
    incidence_release(&members);
    free(heap.items);
}

/* Spare columns come first, the dearest of them on top. */
static HeapEntry removal(const Choice *choice, uint32_t column) {
    bool spare = choice->scores[column] == 0;
    return (HeapEntry){spare ? (double)choice_price(choice, column) : -choice_merit(choice, column), column};
}

void greedy_shed(Choice *choice, Allowance allowance) {
    Heap heap = {0};
    for (uint32_t i = 0; i < choice->chosen.count; i++) {
        uint32_t column = choice->chosen.columns[i];
        if (choice->chosen.cost > allowance.cost ||
            choice->uncovered_weight + choice->scores[column] <= allowance.uncovered ||
            choice->scores[column] == 0)
            heap_push(&heap, removal(choice, column));
    }
    while (heap.count > 0) {
        HeapEntry top = pop(&heap, choice->effort);
        HeapEntry current = removal(choice, top.id);
        int64_t loss = choice->scores[top.id];
        if (current.key < top.key)
            heap_push(&heap, current);
        else if (loss == 0 || choice->chosen.cost > allowance.cost ||
                 choice->uncovered_weight + loss <= allowance.uncovered)
            choice_remove(choice, top.id);
    }
    free(heap.items);
}

void greedy_complete(Choice *choice, Cover *best) {
    greedy_fill(choice, COVER_ALL, NULL);
    greedy_shed(choice, COVER_ALL);
    if (choice->uncovered_count == 0 && choice->chosen.cost < best->cost)
        cover_assign(best, &choice->chosen, NULL);
}
