#include "flow/flow.h"

#include "base/hash.h"

#include <assert.h>
#include <stdlib.h>

/* Each block lists the handlers that cover it, so the two counts multiply. */
enum { MOST_BLOCKS_TIMES_HANDLERS = 1 << 22 };

/* What is known of an offset as a target. */
typedef struct {
    uint32_t last_switch; /* 1 + the offset of the latest switch that leads to this step */
    uint32_t case_exit;   /* that switch's exit to it, from 0 */
    uint32_t last_site;   /* 1 + the offset of the latest switch that names this very offset */
    uint32_t handler_branch;
    bool has_handler_site;
} Target;

typedef struct {
    Steps *steps;
    Constants *constants;
    Target *targets;
    Buffer blocks, exits, branches, sites;
    Buffer contents; /* what the current block's print covers */
} Builder;

bool code_has_branches(const Code *code) {
    Instruction instruction;
    for (uint32_t at = 0; instruction_at(code, at, &instruction); at += instruction.length)
        if (opcode_is_conditional(instruction.opcode) || opcode_is_switch(instruction.opcode))
            return true;
    return code->handler_count > 0;
}

static uint32_t branch_count(const Builder *builder) {
    return (uint32_t)(builder->branches.length / sizeof(Branch));
}

static uint32_t exit_count(const Builder *builder) {
    return (uint32_t)(builder->exits.length / sizeof(BlockExit));
}

static uint32_t add_branch(Builder *builder, BranchKind kind, uint32_t from_step, uint32_t to_step) {
    uint32_t index = branch_count(builder);
    Branch branch = {kind, builder->steps->marks[from_step].line, builder->steps->marks[to_step].line};
    buffer_append(&builder->branches, &branch, sizeof branch);
    return index;
}

static void add_site(Builder *builder, BranchSite site) {
    buffer_append(&builder->sites, &site, sizeof site);
}

static void add_exit(Builder *builder, uint32_t to_step, uint32_t branch) {
    assert(builder->steps->marks[to_step].starts_block);
    BlockExit exit = {builder->steps->marks[to_step].block, branch};
    buffer_append(&builder->exits, &exit, sizeof exit);
}

static void add_outcome(Builder *builder, const Instruction *jump, bool taken) {
    uint32_t to = taken ? (uint32_t)instruction_target(jump) : jump->offset + jump->length;
    uint32_t step = step_reached(builder->steps, to);
    uint32_t branch = add_branch(builder, BRANCH_CONDITION, jump->offset, step);
    add_site(builder,
             (BranchSite){branch, taken ? TAKEN_BY_JUMPING : TAKEN_BY_FALLING_THROUGH, jump->offset, to});
    add_exit(builder, step, branch);
}

/* A jump and its negation with the targets swapped are the same decision. JaCoCo turns one into the other. */
static void add_condition(Builder *builder, const Instruction *jump) {
    bool is_plain = jump->opcode < opcode_negated(jump->opcode);
    buffer_u8(&builder->contents, is_plain ? jump->opcode : opcode_negated(jump->opcode));
    add_outcome(builder, jump, is_plain);
    add_outcome(builder, jump, !is_plain);
}

/* One branch for each step that it leads to. Keys that lead where the default does are left out. */
static void add_switch(Builder *builder, const Instruction *instruction) {
    uint32_t stamp = instruction->offset + 1, first_branch = branch_count(builder), count = 0;
    buffer_u8(&builder->contents, OP_LOOKUPSWITCH);
    for (SwitchCase one = {0}; switch_next_case(instruction, &one);) {
        uint32_t step = step_reached(builder->steps, one.target);
        Target *target = &builder->targets[step];
        if (target->last_switch != stamp) {
            target->last_switch = stamp;
            target->case_exit = count++;
            add_exit(builder, step, add_branch(builder, BRANCH_CASE, instruction->offset, step));
        }
        if (builder->targets[one.target].last_site != stamp)
            add_site(builder, (BranchSite){first_branch + target->case_exit, TAKEN_BY_JUMPING,
                                           instruction->offset, (uint32_t)one.target});
        builder->targets[one.target].last_site = stamp;
        if (target->case_exit > 0) {
            buffer_u32(&builder->contents, target->case_exit);
            buffer_u32(&builder->contents, (uint32_t)one.key);
        }
    }
}

static void add_plain_step(Builder *builder, const Instruction *instruction) {
    Buffer *out = &builder->contents;
    Cursor operands = instruction->operands;
    LocalAccess local = instruction_local(instruction);
    uint16_t constant = instruction_constant(instruction);
    if (local.opcode != OP_NOP) {
        buffer_u8(out, local.opcode);
        buffer_u16(out, jacoco_original_slot(&builder->steps->jacoco, local.slot));
        buffer_u16(out, (uint16_t)local.increment);
        return;
    }
    buffer_u8(out, instruction->opcode == OP_LDC_W ? OP_LDC : instruction->opcode);
    if (constant != 0) {
        buffer_u64(out, constant_hash(builder->constants, constant));
        cursor_take(&operands, instruction->opcode == OP_LDC ? 1 : 2);
    }
    buffer_append(out, operands.at, operands.left);
}

/* Gives the step that follows the block. */
static uint32_t add_steps(Builder *builder, uint32_t at) {
    Steps *steps = builder->steps;
    Instruction instruction;
    while (instruction_at(steps->code, at, &instruction)) {
        uint32_t end = at + instruction.length;
        at = step_from(steps, end);
        bool is_last = at == NO_STEP || steps->marks[at].starts_block;
        if (opcode_is_conditional(instruction.opcode)) {
            add_condition(builder, &instruction);
        } else if (opcode_is_switch(instruction.opcode)) {
            add_switch(builder, &instruction);
        } else {
            add_plain_step(builder, &instruction);
            if (is_last && instruction_falls_through(&instruction))
                add_exit(builder, step_reached(steps, end), NO_BRANCH);
        }
        if (is_last)
            break;
    }
    return at;
}

static uint32_t add_block(Builder *builder, uint32_t first_step) {
    CodeBlock block = {.first_exit = exit_count(builder)};
    builder->contents.length = 0;
    uint32_t following = add_steps(builder, first_step);
    block.print = hash_bytes(builder->contents.bytes, builder->contents.length, 0);
    for (Cursor in = builder->steps->code->handlers; in.left > 0;) {
        Handler handler = handlers_next(&in);
        if (first_step < handler.start || first_step >= handler.end)
            continue;
        uint32_t step = step_reached(builder->steps, handler.target);
        add_exit(builder, step, builder->targets[step].handler_branch);
        block.print = hash_with(block.print, constant_hash(builder->constants, handler.caught));
    }
    block.exit_count = exit_count(builder) - block.first_exit;
    buffer_append(&builder->blocks, &block, sizeof block);
    return following;
}

/* A handler that only unlocks can take no probe, so it counts as a part of the blocks that it covers. */
static void add_handler_branches(Builder *builder) {
    const Code *code = builder->steps->code;
    for (Cursor in = code->handlers; in.left > 0;) {
        uint32_t offset = handlers_next(&in).target, step = step_reached(builder->steps, offset);
        if (builder->targets[offset].has_handler_site || handler_only_unlocks(code, step))
            continue;
        Target *target = &builder->targets[step];
        if (target->handler_branch == NO_BRANCH)
            target->handler_branch = add_branch(builder, BRANCH_HANDLER, step, step);
        add_site(builder, (BranchSite){target->handler_branch, TAKEN_BY_CATCHING, 0, offset});
        builder->targets[offset].has_handler_site = true;
    }
}

static bool build(Flow *flow, Builder *builder) {
    uint32_t entry = step_reached(&flow->steps, 0);
    add_site(builder, (BranchSite){add_branch(builder, BRANCH_ENTRY, entry, entry), TAKEN_AT_ENTRY, 0, 0});
    add_handler_branches(builder);
    for (uint32_t at = step_from(&flow->steps, 0); at != NO_STEP;)
        at = add_block(builder, at);
    flow->blocks = (CodeBlocks){.blocks = (CodeBlock *)(void *)builder->blocks.bytes,
                                .exits = (BlockExit *)(void *)builder->exits.bytes,
                                .branches = (Branch *)(void *)builder->branches.bytes,
                                .block_count = flow->steps.block_count,
                                .exit_count = exit_count(builder),
                                .branch_count = branch_count(builder),
                                .entry_block = flow->steps.marks[entry].block};
    flow->sites = (BranchSite *)(void *)builder->sites.bytes;
    flow->site_count = (uint32_t)(builder->sites.length / sizeof(BranchSite));
    assert(builder->blocks.failed || builder->blocks.length == flow->steps.block_count * sizeof(CodeBlock));
    return !builder->blocks.failed && !builder->exits.failed && !builder->branches.failed &&
           !builder->sites.failed && !builder->contents.failed;
}

const char *flow_analyse(Flow *flow, Constants *constants, const Member *method) {
    *flow = (Flow){0};
    if (!method_code(constants->class_file, method, &flow->code))
        return "malformed code";
    steps_find(&flow->steps, constants->class_file, method, &flow->code);
    if (flow->steps.problem)
        return flow->steps.problem;
    if ((uint64_t)flow->steps.block_count * flow->code.handler_count > MOST_BLOCKS_TIMES_HANDLERS)
        return "too many exception handlers";
    Builder builder = {&flow->steps, constants, .targets = calloc(flow->code.length, sizeof(Target))};
    bool built = builder.targets && build(flow, &builder);
    free(builder.targets);
    buffer_release(&builder.contents);
    return built ? NULL : "out of memory";
}

void flow_release(Flow *flow) {
    steps_release(&flow->steps);
    code_blocks_release(&flow->blocks);
    free(flow->sites);
    flow->sites = NULL;
}
