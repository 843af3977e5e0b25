#include "solve/common/score.h"

#include "support/memory.h"

#include <stdlib.h>

static bool precedes(Metric metric, const Candidate *a, const Candidate *b) {
    for (int level = 0; level < GAIN_LEVELS; level++) {
        int order =
            score_compare(metric, (Score){a->gains[level], a->cost}, (Score){b->gains[level], b->cost});
        if (order != 0)
            return order > 0;
    }
    return a->row < b->row;
}

Queue queue_create(Metric metric, uint32_t capacity) {
    return (Queue){NEW_ARRAY(Candidate, capacity), 0, metric};
}

void queue_push(Queue *queue, Candidate candidate) {
    size_t at = queue->count++;
    for (; at > 0 && precedes(queue->metric, &candidate, &queue->items[(at - 1) / 2]); at = (at - 1) / 2)
        queue->items[at] = queue->items[(at - 1) / 2];
    queue->items[at] = candidate;
}

Candidate queue_pop(Queue *queue) {
    Candidate *items = queue->items;
    Candidate best = items[0], last = items[--queue->count];
    size_t at = 0;
    for (size_t child = 1; child < queue->count; child = 2 * at + 1) {
        if (child + 1 < queue->count && precedes(queue->metric, &items[child + 1], &items[child]))
            child++;
        if (!precedes(queue->metric, &items[child], &last))
            break;
        items[at] = items[child];
        at = child;
    }
    items[at] = last;
    return best;
}

void queue_release(Queue *queue) {
    free(queue->items);
    *queue = (Queue){0};
}
