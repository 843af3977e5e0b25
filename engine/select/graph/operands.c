#include "select/graph/operands.h"

#include "flow/steps.h"
#include "support/memory.h"

#include <stdlib.h>

enum { DUP2_X2 = 94, SWAP = 95 };

struct SavedStack {
    int64_t target;
    uint32_t depth;
    Origins *stack;
};

/* By opcode, ten to a line: the slots that it pops, and those that it pushes. */
static const char SLOTS[] = "00 01 01 01 01 01 01 01 01 02 "
                            "02 01 01 01 02 02 01 01 01 01 "
                            "02 01 02 01 02 01 01 01 01 01 "
                            "02 02 02 02 01 01 01 01 02 02 "
                            "02 02 01 01 01 01 21 22 21 22 "
                            "21 21 21 21 10 20 10 20 10 10 "
                            "10 10 10 20 20 20 20 10 10 10 "
                            "10 20 20 20 20 10 10 10 10 30 "
                            "40 30 40 30 30 30 30 10 20 00 "
                            "00 00 00 00 00 00 21 42 21 42 "
                            "21 42 21 42 21 42 21 42 21 42 "
                            "21 42 21 42 21 42 11 22 11 22 "
                            "21 32 21 32 21 32 21 42 21 42 "
                            "21 42 00 12 11 12 21 21 22 11 "
                            "12 12 21 22 21 11 11 11 41 21 "
                            "21 41 41 10 10 10 10 10 10 20 "
                            "20 20 20 20 20 20 20 00 00 00 "
                            "10 10 10 20 10 20 10 00 00 00 "
                            "00 00 00 00 00 00 00 01 11 11 "
                            "11 10 00 11 10 10 00 01 10 10 "
                            "00 00 ";
_Static_assert(sizeof SLOTS == 3 * (OP_JSR_W + 1) + 1, "a pair for each opcode");

Operands operands_start(const Code *code) {
    return (Operands){.stack = NEW_ARRAY(Origins, code->max_stack),
                      .locals = NEW_ARRAY(Origins, code->max_locals),
                      .stack_size = code->max_stack,
                      .local_count = code->max_locals};
}

void operands_release(Operands *operands) {
    for (size_t i = 0; i < operands->saved_count; i++)
        free(operands->saved[i].stack);
    free(operands->saved);
    free(operands->stack);
    free(operands->locals);
}

Origins operands_pop(Operands *operands, uint32_t slots) {
    Origins origins = 0;
    for (; slots > 0 && operands->depth > 0; slots--)
        origins |= operands->stack[--operands->depth];
    return origins;
}

void operands_push(Operands *operands, Origins origins, uint32_t slots) {
    for (; slots > 0 && operands->depth < operands->stack_size; slots--)
        operands->stack[operands->depth++] = origins;
}

static void save_for(Operands *operands, const Instruction *jump, int64_t target) {
    if (operands->depth == 0 || target <= jump->offset)
        return;
    RESERVE(operands->saved, operands->saved_capacity, operands->saved_count + 1);
    Origins *copy = copy_array(operands->stack, operands->depth, sizeof(Origins));
    operands->saved[operands->saved_count++] = (struct SavedStack){target, operands->depth, copy};
}

void operands_arrive(Operands *operands, uint32_t offset) {
    for (size_t i = operands->saved_count; i-- > 0;) {
        struct SavedStack saved = operands->saved[i];
        if (saved.target != offset)
            continue;
        for (uint32_t slot = 0; slot < saved.depth; slot++)
            operands->stack[slot] = saved.stack[slot] | (slot < operands->depth ? operands->stack[slot] : 0);
        operands->depth = saved.depth;
        free(saved.stack);
        operands->saved[i] = operands->saved[--operands->saved_count];
    }
}

static void pass_control(Operands *operands, const Instruction *instruction) {
    uint8_t opcode = instruction->opcode;
    Cursor in = instruction->operands;
    if (opcode_is_short_branch(opcode))
        save_for(operands, instruction, (int64_t)instruction->offset + (int16_t)cursor_u16(&in));
    else if (opcode_is_wide_branch(opcode))
        save_for(operands, instruction, (int64_t)instruction->offset + (int32_t)cursor_u32(&in));
    for (SwitchCase current = {0}; opcode_is_switch(opcode) && switch_next_case(instruction, &current);)
        save_for(operands, instruction, current.target);
    if (opcode == OP_GOTO || opcode == OP_GOTO_W || opcode == OP_ATHROW || opcode_is_switch(opcode) ||
        opcode_is_return(opcode))
        operands->depth = 0;
}

/* From dup to dup2_x2: one or two slots are copied, to below none, one or two others. */
static void duplicate(Operands *operands, uint8_t opcode) {
    uint32_t copied = (uint32_t)(opcode - OP_DUP) / 3 + 1, moved = copied + (uint32_t)(opcode - OP_DUP) % 3;
    Origins top[4];
    for (uint32_t i = 0; i < moved; i++)
        top[i] = operands_pop(operands, 1);
    for (uint32_t i = copied; i-- > 0;)
        operands_push(operands, top[i], 1);
    for (uint32_t i = moved; i-- > 0;)
        operands_push(operands, top[i], 1);
}

static void use_local(Operands *operands, bool loads, uint32_t slot) {
    if (slot >= operands->local_count)
        return;
    Origins before = operands->locals[slot];
    if (loads)
        operands_push(operands, before, 1);
    else
        operands->locals[slot] |= operands_pop(operands, 1);
    operands->locals_have_grown |= operands->locals[slot] != before;
}

void operands_step(Operands *operands, const Instruction *instruction) {
    Cursor in = instruction->operands;
    bool wide = instruction->opcode == OP_WIDE;
    uint8_t opcode = wide ? cursor_u8(&in) : instruction->opcode;
    if (opcode == OP_ALOAD || opcode == OP_ASTORE) {
        use_local(operands, opcode == OP_ALOAD, wide ? cursor_u16(&in) : cursor_u8(&in));
    } else if (opcode >= OP_ALOAD_0 && opcode < OP_ALOAD_0 + 4) {
        use_local(operands, true, (uint32_t)opcode - OP_ALOAD_0);
    } else if (opcode >= OP_ASTORE_0 && opcode < OP_ASTORE_0 + 4) {
        use_local(operands, false, (uint32_t)opcode - OP_ASTORE_0);
    } else if (opcode >= OP_DUP && opcode <= DUP2_X2) {
        duplicate(operands, opcode);
    } else if (opcode == SWAP) {
        Origins top = operands_pop(operands, 1), below = operands_pop(operands, 1);
        operands_push(operands, top, 1);
        operands_push(operands, below, 1);
    } else if (opcode <= OP_JSR_W) {
        const char *slots = &SLOTS[3 * (size_t)opcode];
        cursor_u16(&in);
        operands_pop(operands, opcode == OP_MULTIANEWARRAY ? cursor_u8(&in) : (uint32_t)(slots[0] - '0'));
        operands_push(operands, 0, (uint32_t)(slots[1] - '0'));
        pass_control(operands, instruction);
    }
}
