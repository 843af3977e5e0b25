#include "flow/matching.h"

#include <stdlib.h>

#define NO_PARTNER UINT32_MAX

typedef struct {
    const CodeBlocks *old, *now;
    uint32_t *partners; /* by old block */
    uint32_t *queue;    /* the old blocks that have one */
    uint32_t queued;
    bool *doomed; /* by old block: it may get to an edit with no branch on the way */
} Matcher;

/* An old block that stands for two new ones is ambiguous, and the second counts as an edit. */
static bool pair_up(Matcher *matcher, uint32_t old, uint32_t now) {
    const CodeBlock *a = &matcher->old->blocks[old], *b = &matcher->now->blocks[now];
    if (matcher->partners[old] == NO_PARTNER && a->print == b->print && a->exit_count == b->exit_count) {
        matcher->partners[old] = now;
        matcher->queue[matcher->queued++] = old;
    }
    return matcher->partners[old] == now;
}

static BlockExit exit_of(const CodeBlocks *blocks, uint32_t block, uint32_t index) {
    return blocks->exits[blocks->blocks[block].first_exit + index];
}

static uint32_t todays_target(const Matcher *matcher, uint32_t old, uint32_t index) {
    return exit_of(matcher->now, matcher->partners[old], index).block;
}

static void walk_in_step(Matcher *matcher) {
    for (uint32_t next = 0; next < matcher->queued; next++) {
        uint32_t block = matcher->queue[next];
        for (uint32_t i = 0; i < matcher->old->blocks[block].exit_count; i++)
            pair_up(matcher, exit_of(matcher->old, block, i).block, todays_target(matcher, block, i));
    }
}

static bool exit_holds(const Matcher *matcher, uint32_t block, uint32_t index) {
    return matcher->partners[exit_of(matcher->old, block, index).block] ==
           todays_target(matcher, block, index);
}

/* True if it doomed another block. Backwards, since most exits lead ahead. */
static bool blame_exits(Matcher *matcher, bool *changed) {
    bool spread = false;
    for (uint32_t next = matcher->queued; next-- > 0;) {
        uint32_t block = matcher->queue[next];
        for (uint32_t i = 0; i < matcher->old->blocks[block].exit_count; i++) {
            BlockExit exit = exit_of(matcher->old, block, i);
            if (exit_holds(matcher, block, i) && !matcher->doomed[exit.block])
                continue;
            if (exit.branch != NO_BRANCH)
                changed[exit.branch] = true;
            else if (!matcher->doomed[block])
                spread = matcher->doomed[block] = true;
        }
    }
    return spread;
}

static bool mark_past_edits(const Matcher *matcher, const Flow *flow, bool *unmatched) {
    const CodeBlocks *now = matcher->now;
    bool *past = calloc(now->block_count, sizeof *past);
    if (!past)
        return false;
    for (uint32_t next = 0; next < matcher->queued; next++)
        for (uint32_t i = 0, block = matcher->queue[next]; i < matcher->old->blocks[block].exit_count; i++)
            past[todays_target(matcher, block, i)] |= !exit_holds(matcher, block, i);
    for (bool spread = true; spread;) {
        spread = false;
        for (uint32_t block = 0; block < now->block_count; block++)
            for (uint32_t i = 0; past[block] && i < now->blocks[block].exit_count; i++)
                if (!past[exit_of(now, block, i).block])
                    spread = past[exit_of(now, block, i).block] = true;
    }
    for (uint32_t at = 0; at < flow->code.length; at++)
        unmatched[at] |= flow->steps.marks[at].is_step && past[flow->steps.marks[at].block];
    free(past);
    return true;
}

static bool match(const CodeBlocks *old, const Flow *flow, bool *changed, bool *unmatched) {
    Matcher matcher = {.old = old,
                       .now = &flow->blocks,
                       .partners = calloc(old->block_count, sizeof(uint32_t)),
                       .queue = calloc(old->block_count, sizeof(uint32_t)),
                       .doomed = calloc(old->block_count, sizeof(bool))};
    bool matched = matcher.partners && matcher.queue && matcher.doomed;
    for (uint32_t i = 0; matched && i < old->block_count; i++)
        matcher.partners[i] = NO_PARTNER;
    matched = matched && pair_up(&matcher, old->entry_block, flow->blocks.entry_block);
    if (matched) {
        walk_in_step(&matcher);
        while (blame_exits(&matcher, changed))
            continue;
        matched =
            !matcher.doomed[old->entry_block] && (!unmatched || mark_past_edits(&matcher, flow, unmatched));
    }
    free(matcher.partners);
    free(matcher.queue);
    free(matcher.doomed);
    return matched;
}

bool blocks_find_changed(const CodeBlocks *old, const ClassFile *today, const Member *method, bool *changed,
                         bool *unmatched) {
    Constants constants;
    Flow flow = {0};
    bool matched = constants_init(&constants, today) && !flow_analyse(&flow, &constants, method) &&
                   match(old, &flow, changed, unmatched);
    flow_release(&flow);
    constants_release(&constants);
    return matched;
}
