#pragma once

/* A method's blocks with their prints, and where in the code each branch is taken. */

#include "fingerprint/constants.h"
#include "flow/steps.h"
#include "format/blocks.h"

typedef enum { TAKEN_AT_ENTRY, TAKEN_BY_FALLING_THROUGH, TAKEN_BY_JUMPING, TAKEN_BY_CATCHING } TakenHow;

/* A branch has several if gotos bring several jumps or handlers together. */
typedef struct {
    uint32_t branch;
    TakenHow how;
    uint32_t from, to; /* the offsets of the decision, and of the jump's target or the handler */
} BranchSite;

/* It must stay where it was analysed. */
typedef struct {
    Code code;
    Steps steps;
    CodeBlocks blocks;
    BranchSite *sites;
    uint32_t site_count;
} Flow;

/* Whether it has a branch besides its entry, judged quickly. */
bool code_has_branches(const Code *code);

/* Gives NULL, or the reason why it cannot be done. Release the flow either way. */
const char *flow_analyse(Flow *flow, Constants *constants, const Member *method);
void flow_release(Flow *flow);
