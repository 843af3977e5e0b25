#include "solve/best/sequence.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

/* How far a block is tried at once, which keeps a pass near-linear. */
enum { REACH = 3000 };

static float lead_of(const float *leads, const Incidence *lists, const uint32_t *entry) {
    return leads ? leads[entry - lists->ids] : 0;
}

static Slot start_slot(const Matrix *matrix, uint32_t block, bool *paid) {
    Slot slot = {.block = block, .setup = NONE, .duration = (double)matrix->costs[block]};
    FOR_EACH_SETUP (setup, matrix, block) {
        slot.setup = setup;
        slot.pays_setup |= !paid[setup];
        slot.duration += paid[setup] ? 0 : (double)matrix->setups[setup].cost;
        paid[setup] = true;
    }
    return slot;
}

Sequence sequence_start(const Blocks *blocks, const uint32_t *order, Effort *effort) {
    const Matrix *matrix = &blocks->matrix;
    uint32_t count = matrix->columns.count;
    Sequence sequence = {.blocks = blocks,
                         .effort = effort,
                         .count = count,
                         .slots = NEW_ARRAY(Slot, count),
                         .places = NEW_ARRAY(uint32_t, count),
                         .firsts = NEW_ARRAY(FirstCover, matrix->rows.count),
                         .handovers = NEW_ARRAY(Handover, count),
                         .is_unsettled = NEW_ARRAY(bool, count)};
    for (uint32_t row = 0; row < matrix->rows.count; row++)
        sequence.firsts[row].block = NONE;
    bool *paid = NEW_ARRAY(bool, matrix->setup_count);
    for (uint32_t place = 0; place < count; place++) {
        Slot *slot = &sequence.slots[place];
        *slot = start_slot(matrix, order[place], paid);
        slot->end = slot->duration + (place ? slot[-1].end : 0);
        sequence.places[slot->block] = place;
        FOR_EACH_ID (row, &matrix->columns, slot->block)
            if (sequence.firsts[*row].block == NONE) {
                sequence.firsts[*row] =
                    (FirstCover){slot->block, lead_of(blocks->column_leads, &matrix->columns, row)};
                slot->gain += (double)blocks->weights[*row];
            }
    }
    free(paid);
    effort->work += matrix_entries(matrix);
    return sequence;
}

static double time_of(const Sequence *sequence, FirstCover cover) {
    return sequence->slots[sequence->places[cover.block]].end - cover.lead;
}

/* The earliest block of the row other than `excluded`; its block is NONE if there is none. */
static FirstCover earliest_cover(Sequence *sequence, uint32_t row, uint32_t excluded) {
    const Incidence *rows = &sequence->blocks->matrix.rows;
    const uint32_t *earliest = NULL;
    uint32_t least = NONE;
    FOR_EACH_ID (block, rows, row)
        if (sequence->places[*block] < least && *block != excluded) {
            least = sequence->places[*block];
            earliest = block;
        }
    sequence->effort->work += 4 + list_size(rows, row);
    return earliest ? (FirstCover){*earliest, lead_of(sequence->blocks->row_leads, rows, earliest)}
                    : (FirstCover){NONE, 0};
}

/* Notes, for the places from `low` to `high`, the rows that the block would take from an earlier one or leave
 * to a later one. For a row that it takes, the waiting lacks the block's new end. */
static void note_handovers(Sequence *sequence, uint32_t block, uint32_t low, uint32_t high) {
    const Blocks *blocks = sequence->blocks;
    uint32_t place = sequence->places[block];
    FOR_EACH_ID (row, &blocks->matrix.columns, block) {
        FirstCover first = sequence->firsts[*row], other = first;
        if (first.block == block && high > place)
            other = earliest_cover(sequence, *row, block);
        uint32_t at = other.block == NONE ? NONE : sequence->places[other.block];
        if (at < low || at > high || at == place)
            continue;
        double time = at > place ? time_of(sequence, other) - sequence->slots[place].duration
                                 : -lead_of(blocks->column_leads, &blocks->matrix.columns, row);
        sequence->handovers[at].weight += (double)blocks->weights[*row];
        sequence->handovers[at].waiting += (double)blocks->weights[*row] * (time - time_of(sequence, first));
    }
    sequence->effort->work +=
        4 * (uint64_t)list_size(&blocks->matrix.columns, block) + 3 * (uint64_t)(high - low);
}

static bool may_pass(const Slot *a, const Slot *b) {
    return a->setup != b->setup || !(a->pays_setup || b->pays_setup);
}

/* Updates `best` with each place down to `low`, and returns the last move. */
static Move sweep_earlier(const Sequence *sequence, uint32_t place, uint32_t low, Move *best) {
    const Slot *moving = &sequence->slots[place];
    Move move = {place, 0};
    double passed_gain = 0, taken_weight = 0, taken_waiting = 0;
    while (move.place > low && may_pass(moving, &sequence->slots[move.place - 1])) {
        const Slot *passed = &sequence->slots[--move.place];
        passed_gain += passed->gain;
        taken_weight += sequence->handovers[move.place].weight;
        taken_waiting += sequence->handovers[move.place].waiting;
        double end = passed->end - passed->duration + moving->duration;
        move.change = moving->duration * (passed_gain - taken_weight) + moving->gain * (end - moving->end) +
                      taken_weight * end + taken_waiting;
        if (move.change < best->change)
            *best = move;
    }
    return move;
}

static void sweep_later(const Sequence *sequence, uint32_t place, uint32_t high, Move *best) {
    const Slot *moving = &sequence->slots[place];
    double passed_gain = 0, kept_weight = moving->gain, left_waiting = 0;
    while (place < high && may_pass(moving, &sequence->slots[place + 1])) {
        const Slot *passed = &sequence->slots[++place];
        passed_gain += passed->gain;
        kept_weight -= sequence->handovers[place].weight;
        left_waiting += sequence->handovers[place].waiting;
        double change =
            left_waiting + kept_weight * (passed->end - moving->end) - moving->duration * passed_gain;
        if (change < best->change)
            *best = (Move){place, change};
    }
}

Move sequence_best_move(Sequence *sequence, uint32_t block) {
    uint32_t place = sequence->places[block];
    uint32_t low = place > REACH ? place - REACH : 0;
    uint32_t high = sequence->count - place > REACH ? place + REACH : sequence->count - 1;
    Move best = {place, 0};
    note_handovers(sequence, block, low, high);
    sweep_earlier(sequence, place, low, &best);
    sweep_later(sequence, place, high, &best);
    memset(sequence->handovers + low, 0, (high - low + 1U) * sizeof(Handover));
    return best;
}

Move sequence_move_towards(Sequence *sequence, uint32_t block, uint32_t place) {
    uint32_t from = sequence->places[block];
    note_handovers(sequence, block, place, from);
    Move move = sweep_earlier(sequence, from, place, &(Move){0});
    memset(sequence->handovers + place, 0, (from - place) * sizeof(Handover));
    return move;
}

void sequence_unsettle(Sequence *sequence, uint32_t block) {
    if (!sequence->is_unsettled[block])
        cover_append(&sequence->unsettled, block);
    sequence->is_unsettled[block] = true;
}

static void hand_over(Sequence *sequence, uint32_t row, FirstCover to) {
    uint32_t from = sequence->firsts[row].block;
    if (from == to.block)
        return;
    sequence->slots[sequence->places[from]].gain -= (double)sequence->blocks->weights[row];
    sequence->slots[sequence->places[to.block]].gain += (double)sequence->blocks->weights[row];
    sequence->firsts[row] = to;
    sequence_unsettle(sequence, from);
    sequence_unsettle(sequence, to.block);
}

void sequence_move(Sequence *sequence, uint32_t block, uint32_t place) {
    Slot *slots = sequence->slots;
    uint32_t from = sequence->places[block];
    uint32_t low = from < place ? from : place, high = from < place ? place : from;
    Slot moving = slots[from];
    memmove(slots + low + (place < from), slots + low + (place > from), (high - low) * sizeof *slots);
    slots[place] = moving;
    for (uint32_t i = low; i <= high; i++) {
        slots[i].end = slots[i].duration + (i ? slots[i - 1].end : 0);
        sequence->places[slots[i].block] = i;
    }
    const Incidence *columns = &sequence->blocks->matrix.columns;
    FOR_EACH_ID (row, columns, block) {
        uint32_t first = sequence->firsts[*row].block;
        if (sequence->places[first] > place)
            hand_over(sequence, *row,
                      (FirstCover){block, lead_of(sequence->blocks->column_leads, columns, row)});
        else if (first == block && place > from)
            hand_over(sequence, *row, earliest_cover(sequence, *row, NONE));
    }
    sequence->effort->work += 3 * (uint64_t)(high - low) + 2 * (uint64_t)list_size(columns, block);
}

void sequence_release(Sequence *sequence) {
    free(sequence->slots);
    free(sequence->places);
    free(sequence->firsts);
    free(sequence->handovers);
    free(sequence->is_unsettled);
    cover_release(&sequence->unsettled);
}
