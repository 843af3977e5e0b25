#pragma once

/* Walks bytecode (JVM specification, chapter 6). */

#include "classfile/classfile.h"

enum {
    OP_NOP = 0,
    OP_ACONST_NULL = 1,
    OP_ICONST_0 = 3,
    OP_ICONST_1 = 4,
    OP_ICONST_5 = 8,
    OP_BIPUSH = 16,
    OP_SIPUSH = 17,
    OP_LDC = 18,
    OP_LDC_W = 19,
    OP_LDC2_W = 20,
    OP_ILOAD = 21,
    OP_ALOAD = 25,
    OP_ILOAD_0 = 26,
    OP_ALOAD_0 = 42,
    OP_ALOAD_3 = 45,
    OP_BALOAD = 51,
    OP_ISTORE = 54,
    OP_ASTORE = 58,
    OP_ISTORE_0 = 59,
    OP_ASTORE_0 = 75,
    OP_ASTORE_3 = 78,
    OP_BASTORE = 84,
    OP_POP = 87,
    OP_DUP = 89,
    OP_IDIV = 108,
    OP_LDIV = 109,
    OP_IREM = 112,
    OP_LREM = 113,
    OP_IINC = 132,
    OP_I2C = 146,
    OP_IFEQ = 153,
    OP_IF_ACMPNE = 166,
    OP_GOTO = 167,
    OP_JSR = 168,
    OP_RET = 169,
    OP_TABLESWITCH = 170,
    OP_LOOKUPSWITCH = 171,
    OP_IRETURN = 172,
    OP_ARETURN = 176,
    OP_RETURN = 177,
    OP_GETSTATIC = 178,
    OP_PUTSTATIC = 179,
    OP_GETFIELD = 180,
    OP_PUTFIELD = 181,
    OP_INVOKEVIRTUAL = 182,
    OP_INVOKESPECIAL = 183,
    OP_INVOKESTATIC = 184,
    OP_INVOKEINTERFACE = 185,
    OP_INVOKEDYNAMIC = 186,
    OP_NEW = 187,
    OP_NEWARRAY = 188,
    OP_ANEWARRAY = 189,
    OP_ATHROW = 191,
    OP_CHECKCAST = 192,
    OP_INSTANCEOF = 193,
    OP_MONITORENTER = 194,
    OP_MONITOREXIT = 195,
    OP_WIDE = 196,
    OP_MULTIANEWARRAY = 197,
    OP_IFNULL = 198,
    OP_IFNONNULL = 199,
    OP_GOTO_W = 200,
    OP_JSR_W = 201,
};

typedef struct {
    uint32_t offset;
    uint32_t length;
    uint8_t opcode;
    Cursor operands; /* a switch's start after its padding */
} Instruction;

/* False past the end, and for an unknown or truncated instruction. The next one is at offset + length. */
bool instruction_at(const Code *code, uint32_t offset, Instruction *instruction);

/* The constant pool index that it uses, or 0. */
uint16_t instruction_constant(const Instruction *instruction);

/* Where a jump leads, which in a malformed method may be outside it. */
int64_t instruction_target(const Instruction *jump);

/* Whether the next instruction may run right after it, or after the subroutine that it calls. */
bool instruction_falls_through(const Instruction *instruction);

/* A load, store, iinc or ret in its general form: OP_ALOAD for aload_0 and for wide aload alike. */
typedef struct {
    uint8_t opcode; /* OP_NOP for any other instruction */
    uint16_t slot;
    int16_t increment;
} LocalAccess;

LocalAccess instruction_local(const Instruction *instruction);
bool instruction_overwrites_local_0(const Instruction *instruction);

/* Whether it is the handler of a synchronized block, which releases the monitor and throws on. It covers
 * itself, and the JIT gives up on a method if anything there can throw, so nothing is inserted into it. */
bool handler_only_unlocks(const Code *code, uint32_t handler);

static inline bool opcode_is_invoke(uint8_t opcode) {
    return opcode >= OP_INVOKEVIRTUAL && opcode <= OP_INVOKEDYNAMIC;
}

static inline bool opcode_is_return(uint8_t opcode) {
    return opcode >= OP_IRETURN && opcode <= OP_RETURN;
}

static inline bool opcode_is_short_branch(uint8_t opcode) {
    return (opcode >= OP_IFEQ && opcode <= OP_JSR) || opcode == OP_IFNULL || opcode == OP_IFNONNULL;
}

static inline bool opcode_is_wide_branch(uint8_t opcode) {
    return opcode == OP_GOTO_W || opcode == OP_JSR_W;
}

static inline bool opcode_is_jump(uint8_t opcode) {
    return opcode_is_short_branch(opcode) || opcode_is_wide_branch(opcode);
}

static inline bool opcode_is_conditional(uint8_t opcode) {
    return opcode_is_short_branch(opcode) && opcode != OP_GOTO && opcode != OP_JSR;
}

/* The conditional jump that is taken exactly when this one is not. */
static inline uint8_t opcode_negated(uint8_t opcode) {
    return (uint8_t)(opcode >= OP_IFNULL ? opcode ^ 1 : ((opcode - OP_IFEQ) ^ 1) + OP_IFEQ);
}

static inline bool opcode_is_switch(uint8_t opcode) {
    return opcode == OP_TABLESWITCH || opcode == OP_LOOKUPSWITCH;
}

/* The bytes between a switch's opcode at `offset` and its operands. */
static inline uint32_t switch_padding(uint32_t offset) {
    return 3 - offset % 4;
}
