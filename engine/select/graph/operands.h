#pragma once

/* Follows where values come from through a method's stack and locals, in one pass over its instructions. */

#include "classfile/instructions.h"

/* A set of origins, whose meaning is the caller's. */
typedef uint64_t Origins;

typedef struct {
    Origins *stack, *locals;
    uint32_t depth, stack_size, local_count;
    struct SavedStack *saved; /* for jumps that lead forward */
    size_t saved_count, saved_capacity;
    bool locals_have_grown;
} Operands;

Operands operands_start(const Code *code);
void operands_release(Operands *operands);

/* A long or a double takes two slots. An empty stack gives no origins, as for a caught exception. */
Origins operands_pop(Operands *operands, uint32_t slots);
void operands_push(Operands *operands, Origins origins, uint32_t slots);

/* Call this before each instruction. */
void operands_arrive(Operands *operands, uint32_t offset);

/* Does any instruction but those for fields and calls, which are left to the caller. A local keeps every
 * origin that it ever had, so a second pass carries them round loops. */
void operands_step(Operands *operands, const Instruction *instruction);
