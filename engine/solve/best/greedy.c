#include "solve/best/greedy.h"

#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    double key;
    uint32_t column;
} Candidate;

/* The highest key on top, then the lowest column. Keys may be stale: they are checked as they come up. */
typedef struct {
    Candidate *items;
    size_t count, capacity;
} Queue;

static bool precedes(Candidate a, Candidate b) {
    return a.key > b.key || (a.key == b.key && a.column < b.column);
}

static void queue_push(Queue *queue, Candidate candidate) {
    RESERVE(queue->items, queue->capacity, queue->count + 1);
    size_t place = queue->count++;
    for (; place > 0 && precedes(candidate, queue->items[(place - 1) / 2]); place = (place - 1) / 2)
        queue->items[place] = queue->items[(place - 1) / 2];
    queue->items[place] = candidate;
}

static Candidate queue_pop(Queue *queue, Effort *effort) {
    Candidate top = queue->items[0], last = queue->items[--queue->count];
    size_t place = 0;
    for (size_t child = 1; child < queue->count; place = child, child = 2 * child + 1) {
        child += child + 1 < queue->count && precedes(queue->items[child + 1], queue->items[child]);
        if (!precedes(queue->items[child], last))
            break;
        queue->items[place] = queue->items[child];
    }
    queue->items[place] = last;
    effort->work += 50;
    return top;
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

static void offer(Queue *queue, const Choice *choice, uint32_t column, Allowance allowance,
                  const bool *barred) {
    if (is_worth_adding(choice, column, allowance) && !(barred && barred[column]))
        queue_push(queue, (Candidate){choice_merit(choice, column), column});
}

void greedy_fill(Choice *choice, Allowance allowance, const bool *barred) {
    Queue queue = {0};
    Incidence members = setup_members(choice->matrix);
    for (uint32_t column = 0; column < choice->matrix->columns.count; column++)
        offer(&queue, choice, column, allowance, barred);
    choice->effort->work += 4 * (uint64_t)choice->matrix->columns.count;
    while (queue.count > 0 && choice->uncovered_weight > allowance.uncovered) {
        Candidate top = queue_pop(&queue, choice->effort);
        if (!is_worth_adding(choice, top.column, allowance))
            continue;
        if (choice_merit(choice, top.column) < top.key) {
            offer(&queue, choice, top.column, allowance, barred);
            continue;
        }
        uint32_t opened = setup_opened_by(choice, top.column);
        choice_add(choice, top.column);
        if (opened != NONE)
            FOR_EACH_ID (cheaper, &members, opened)
                offer(&queue, choice, *cheaper, allowance, barred);
    }
    incidence_release(&members);
    free(queue.items);
}

/* Spare columns come first, the dearest of them on top. */
static Candidate removal(const Choice *choice, uint32_t column) {
    bool spare = choice->scores[column] == 0;
    return (Candidate){spare ? (double)choice_price(choice, column) : -choice_merit(choice, column), column};
}

void greedy_shed(Choice *choice, Allowance allowance) {
    Queue queue = {0};
    for (uint32_t i = 0; i < choice->chosen.count; i++) {
        uint32_t column = choice->chosen.columns[i];
        if (choice->chosen.cost > allowance.cost ||
            choice->uncovered_weight + choice->scores[column] <= allowance.uncovered ||
            choice->scores[column] == 0)
            queue_push(&queue, removal(choice, column));
    }
    while (queue.count > 0) {
        Candidate top = queue_pop(&queue, choice->effort);
        Candidate current = removal(choice, top.column);
        int64_t loss = choice->scores[top.column];
        if (current.key < top.key)
            queue_push(&queue, current);
        else if (loss == 0 || choice->chosen.cost > allowance.cost ||
                 choice->uncovered_weight + loss <= allowance.uncovered)
            choice_remove(choice, top.column);
    }
    free(queue.items);
}

void greedy_complete(Choice *choice, Cover *best) {
    greedy_fill(choice, COVER_ALL, NULL);
    greedy_shed(choice, COVER_ALL);
    if (choice->uncovered_count == 0 && choice->chosen.cost < best->cost)
        cover_assign(best, &choice->chosen, NULL);
}
