#pragma once

/* An order of blocks that knows the exact change in waiting from moving any one of them. */

#include "solve/best/blocks.h"

typedef struct {
    uint32_t block;
    uint32_t setup;  /* its outermost, or NONE */
    bool pays_setup; /* then it must not pass another block of that set-up, or durations would change */
    double duration, end;
    double gain; /* the weight of the rows that it is the first to cover */
} Slot;

typedef struct {
    uint32_t block;
    float lead;
} FirstCover;

/* What passing one slot does to the rows that change hands there. */
typedef struct {
    double weight, waiting;
} Handover;

typedef struct {
    const Blocks *blocks;
    Effort *effort;
    uint32_t count;
    Slot *slots;
    uint32_t *places;    /* by block */
    FirstCover *firsts;  /* by row */
    Handover *handovers; /* by place; all zero between calls */
    Cover unsettled;     /* the blocks whose gain has changed */
    bool *is_unsettled;
} Sequence;

typedef struct {
    uint32_t place;
    double change; /* in waiting */
} Move;

Sequence sequence_start(const Blocks *blocks, const uint32_t *order, Effort *effort);

/* The best move of a block within reach; one that stays in place if none gains. */
Move sequence_best_move(Sequence *sequence, uint32_t block);

/* The move to an earlier place, or as far towards it as the block may go. */
Move sequence_move_towards(Sequence *sequence, uint32_t block, uint32_t place);

void sequence_move(Sequence *sequence, uint32_t block, uint32_t place);
void sequence_unsettle(Sequence *sequence, uint32_t block);
void sequence_release(Sequence *sequence);
