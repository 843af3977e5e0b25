#include "solve/best/blocks.h"

#include "solve/best/greedy.h"
#include "support/memory.h"

#include <stdlib.h>

enum { MOST_COVERS = 8 };

void blocks_order_greedily(const Blocks *blocks, uint32_t *order, Effort *effort) {
    uint32_t total = blocks->matrix.columns.count, count = 0;
    bool *placed = NEW_ARRAY(bool, total);
    for (int cover = 0; cover < MOST_COVERS && count < total && (cover == 0 || !effort_spent(effort));
         cover++) {
        Choice choice = choice_start(&blocks->matrix, blocks->weights, effort);
        greedy_fill(&choice, COVER_ALL, placed);
        for (uint32_t i = 0; i < choice.chosen.count; i++) {
            order[count++] = choice.chosen.columns[i];
            placed[choice.chosen.columns[i]] = true;
        }
        choice_release(&choice);
    }
    for (uint32_t block = 0; block < total; block++)
        if (!placed[block])
            order[count++] = block;
    free(placed);
}

void blocks_release(Blocks *blocks) {
    matrix_release(&blocks->matrix);
    free(blocks->weights);
    free(blocks->column_leads);
    free(blocks->row_leads);
}
