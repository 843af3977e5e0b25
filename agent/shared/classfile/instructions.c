#include "classfile/instructions.h"

static uint64_t switch_operand_size(uint8_t opcode, Cursor operands) {
    cursor_u32(&operands);
    int64_t first = (int32_t)cursor_u32(&operands);
    if (opcode == OP_LOOKUPSWITCH)
        return first < 0 ? UINT32_MAX : 8 + 8 * (uint64_t)first;
    int64_t last = (int32_t)cursor_u32(&operands);
    return last < first ? UINT32_MAX : 12 + 4 * (uint64_t)(last - first + 1);
}

static uint64_t operand_size(uint8_t opcode, Cursor operands) {
    switch (opcode) {
    case OP_BIPUSH:
    case OP_LDC:
    case OP_ILOAD ... OP_ALOAD:
    case OP_ISTORE ... OP_ASTORE:
    case OP_RET:
    case OP_NEWARRAY:
        return 1;
    case OP_SIPUSH:
    case OP_LDC_W:
    case OP_LDC2_W:
    case OP_IINC:
    case OP_IFEQ ... OP_JSR:
    case OP_GETSTATIC ... OP_INVOKESTATIC:
    case OP_NEW:
    case OP_ANEWARRAY:
    case OP_CHECKCAST:
    case OP_INSTANCEOF:
    case OP_IFNULL:
    case OP_IFNONNULL:
        return 2;
    case OP_MULTIANEWARRAY:
        return 3;
    case OP_INVOKEINTERFACE:
    case OP_INVOKEDYNAMIC:
    case OP_GOTO_W:
    case OP_JSR_W:
        return 4;
    case OP_WIDE:
        return cursor_u8(&operands) == OP_IINC ? 5 : 3;
    case OP_TABLESWITCH:
    case OP_LOOKUPSWITCH:
        return switch_operand_size(opcode, operands);
    default:
        return opcode > OP_JSR_W ? UINT32_MAX : 0;
    }
}

bool instruction_at(const Code *code, uint32_t offset, Instruction *instruction) {
    if (offset >= code->length)
        return false;
    Cursor in = cursor_over(code->bytecode + offset, code->length - offset);
    uint8_t opcode = cursor_u8(&in);
    if (opcode_is_switch(opcode))
        cursor_take(&in, switch_padding(offset));
    Cursor operands = cursor_take(&in, operand_size(opcode, in));
    *instruction = (Instruction){offset, code->length - offset - (uint32_t)in.left, opcode, operands};
    return !in.failed;
}

uint16_t instruction_constant(const Instruction *instruction) {
    Cursor operands = instruction->operands;
    switch (instruction->opcode) {
    case OP_LDC:
        return cursor_u8(&operands);
    case OP_LDC_W:
    case OP_LDC2_W:
    case OP_GETSTATIC ... OP_NEW:
    case OP_ANEWARRAY:
    case OP_CHECKCAST:
    case OP_INSTANCEOF:
    case OP_MULTIANEWARRAY:
        return cursor_u16(&operands);
    default:
        return 0;
    }
}
