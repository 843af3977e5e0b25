#include "flow/implied.h"

#include <stdlib.h>

typedef struct {
    uint32_t way_count;
    uint32_t branch; /* of its latest way in, or IMPLIES_NONE */
    bool may_throw;
} WaysIn;

static bool is_own_field(const ClassFile *class_file, const Instruction *instruction) {
    MemberRef field = pool_member(class_file, instruction_constant(instruction));
    for (uint32_t i = 0; text_equal(field.owner, class_file->name) && i < class_file->field_count; i++) {
        const Member *own = &class_file->fields[i];
        if (text_equal(own->name, field.name) && text_equal(own->descriptor, field.descriptor))
            return !(own->access & ACC_STATIC);
    }
    return false;
}

static bool cannot_throw(const ClassFile *class_file, const Instruction *instruction, bool after_this) {
    switch (instruction->opcode) {
    case OP_IDIV:
    case OP_LDIV:
    case OP_IREM:
    case OP_LREM:
        return false;
    case OP_LDC ... OP_LDC2_W: {
        uint8_t tag = pool_tag(class_file, instruction_constant(instruction));
        return tag >= CONSTANT_INTEGER && tag <= CONSTANT_DOUBLE;
    }
    case OP_GETFIELD:
        return after_this && is_own_field(class_file, instruction);
    default:
        return instruction->opcode <= OP_SIPUSH || instruction_local(instruction).opcode != OP_NOP ||
               (instruction->opcode >= OP_POP && instruction->opcode <= OP_IF_ACMPNE) ||
               opcode_is_conditional(instruction->opcode) || opcode_is_switch(instruction->opcode);
    }
}

static bool keeps_this(const Code *code, const Member *method) {
    Instruction instruction;
    for (uint32_t at = 0; instruction_at(code, at, &instruction); at += instruction.length)
        if (instruction_overwrites_local_0(&instruction))
            return false;
    return !(method->access & ACC_STATIC);
}

static void find_throwers(const Flow *flow, const ClassFile *class_file, const Member *method, WaysIn *ways) {
    bool has_this = keeps_this(&flow->code, method), after_this = false;
    Instruction instruction;
    for (uint32_t at = 0; instruction_at(&flow->code, at, &instruction); at += instruction.length) {
        const StepMark *mark = &flow->steps.marks[at];
        if (!mark->is_step)
            continue;
        WaysIn *own = &ways[mark->block];
        own->may_throw =
            own->may_throw || !cannot_throw(class_file, &instruction, after_this && !mark->starts_block);
        after_this = has_this && instruction.opcode == OP_ALOAD_0;
    }
}

static bool is_decision(const CodeBlocks *blocks, uint32_t branch) {
    return blocks->branches[branch].kind == BRANCH_CONDITION || blocks->branches[branch].kind == BRANCH_CASE;
}

static void find_ways_in(const CodeBlocks *blocks, WaysIn *ways) {
    ways[blocks->entry_block] = (WaysIn){.way_count = 1, .branch = ENTRY_BRANCH};
    for (uint32_t i = 0; i < blocks->exit_count; i++) {
        BlockExit exit = blocks->exits[i];
        ways[exit.block].way_count++;
        ways[exit.block].branch = is_decision(blocks, exit.branch) ? exit.branch : IMPLIES_NONE;
    }
}

Implication *flow_find_implied(const Flow *flow, const ClassFile *class_file, const Member *method) {
    const CodeBlocks *blocks = &flow->blocks;
    WaysIn *ways = calloc(blocks->block_count, sizeof *ways);
    Implication *implications = ways ? calloc(blocks->branch_count, sizeof *implications) : NULL;
    if (!implications) {
        free(ways);
        return NULL;
    }
    find_ways_in(blocks, ways);
    find_throwers(flow, class_file, method, ways);
    for (uint32_t i = 0; i < blocks->branch_count; i++)
        implications[i].implies = IMPLIES_NONE;
    for (uint32_t i = 0; i < blocks->block_count; i++) {
        if (ways[i].way_count != 1 || ways[i].branch == IMPLIES_NONE || ways[i].may_throw)
            continue;
        for (uint32_t k = 0; k < blocks->blocks[i].exit_count; k++) {
            uint32_t onward = blocks->exits[blocks->blocks[i].first_exit + k].branch;
            if (is_decision(blocks, onward)) {
                implications[onward].implies = ways[i].branch;
                implications[ways[i].branch].is_implied = true;
            }
        }
    }
    free(ways);
    return implications;
}
