/* blocks_improve_order: iterated local search over moves of one block. */

#include "solve/best/sequence.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    uint32_t block, place;
} Undo;

typedef struct {
    Sequence sequence;
    double noise; /* a smaller change may be a rounding error */
    Undo *undos;
    size_t undo_count, undo_capacity;
} Reordering;

static double make_move(Reordering *reordering, uint32_t block, Move move) {
    RESERVE(reordering->undos, reordering->undo_capacity, reordering->undo_count + 1);
    reordering->undos[reordering->undo_count++] = (Undo){block, reordering->sequence.places[block]};
    sequence_move(&reordering->sequence, block, move.place);
    return move.change;
}

static void forget_unsettled(Sequence *sequence) {
    while (sequence->unsettled.count > 0)
        sequence->is_unsettled[sequence->unsettled.columns[--sequence->unsettled.count]] = false;
}

/* Moves the unsettled blocks, and those that this unsettles in turn. Returns the change in waiting. */
static double settle(Reordering *reordering) {
    Sequence *sequence = &reordering->sequence;
    double change = 0;
    for (uint32_t i = 0; i < sequence->unsettled.count && !effort_spent(sequence->effort); i++) {
        uint32_t block = sequence->unsettled.columns[i];
        Move move = sequence_best_move(sequence, block);
        if (move.change < -reordering->noise)
            change += make_move(reordering, block, move);
        sequence->is_unsettled[block] = false;
    }
    forget_unsettled(sequence);
    return change;
}

static void descend(Reordering *reordering) {
    Sequence *sequence = &reordering->sequence;
    do {
        reordering->undo_count = 0;
        for (uint32_t place = 0; place < sequence->count; place++)
            sequence_unsettle(sequence, sequence->slots[place].block);
    } while (settle(reordering) < 0);
}

/* Puts a random block before one that it overlaps, lets the others react, and keeps the outcome unless it is
 * worse. A block that another makes needless moves away only after that, so no single move finds these. */
static void kick(Reordering *reordering) {
    Sequence *sequence = &reordering->sequence;
    Effort *effort = sequence->effort;
    uint32_t block = effort_random(effort, sequence->count);
    IdSet rows = incidence_list(&sequence->blocks->matrix.columns, block);
    effort->work += 20;
    if (rows.count == 0)
        return;
    uint32_t place = sequence->places[sequence->firsts[rows.ids[effort_random(effort, rows.count)]].block];
    if (place == sequence->places[block])
        place = effort_random(effort, place + 1);
    reordering->undo_count = 0;
    sequence->is_unsettled[block] = true; /* keeps it out of the queue until the others have moved */
    double change = make_move(reordering, block, sequence_move_towards(sequence, block, place));
    change += settle(reordering);
    sequence->is_unsettled[block] = false;
    sequence_unsettle(sequence, block);
    change += settle(reordering);
    while (change > 0 && reordering->undo_count > 0) {
        Undo undo = reordering->undos[--reordering->undo_count];
        sequence_move(sequence, undo.block, undo.place);
    }
    forget_unsettled(sequence);
}

void blocks_improve_order(const Blocks *blocks, uint32_t *order, uint64_t kicks, Effort *effort) {
    Reordering reordering = {.sequence = sequence_start(blocks, order, effort)};
    Sequence *sequence = &reordering.sequence;
    for (uint32_t place = 0; place < sequence->count; place++)
        reordering.noise += 1e-13 * sequence->slots[place].gain * sequence->slots[sequence->count - 1].end;
    descend(&reordering);
    for (uint64_t i = 0; i < kicks && !effort_spent(effort); i++)
        kick(&reordering);
    if (kicks > 0)
        descend(&reordering);
    for (uint32_t place = 0; place < sequence->count; place++)
        order[place] = sequence->slots[place].block;
    sequence_release(sequence);
    free(reordering.undos);
}
