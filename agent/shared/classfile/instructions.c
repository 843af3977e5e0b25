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

int64_t instruction_target(const Instruction *jump) {
    Cursor operands = jump->operands;
    bool wide = opcode_is_wide_branch(jump->opcode);
    return (int64_t)jump->offset + (wide ? (int32_t)cursor_u32(&operands) : (int16_t)cursor_u16(&operands));
}

bool instruction_falls_through(const Instruction *instruction) {
    uint8_t opcode = instruction->opcode;
    if (opcode == OP_WIDE)
        return instruction_local(instruction).opcode != OP_RET;
    return opcode != OP_GOTO && opcode != OP_GOTO_W && opcode != OP_RET && opcode != OP_ATHROW &&
           !opcode_is_switch(opcode) && !opcode_is_return(opcode);
}

LocalAccess instruction_local(const Instruction *instruction) {
    Cursor in = instruction->operands;
    bool wide = instruction->opcode == OP_WIDE;
    uint8_t opcode = wide ? cursor_u8(&in) : instruction->opcode;
    switch (opcode) {
    case OP_ILOAD_0 ... OP_ALOAD_3:
        return (LocalAccess){(uint8_t)(OP_ILOAD + (opcode - OP_ILOAD_0) / 4),
                             (uint16_t)((opcode - OP_ILOAD_0) % 4), 0};
    case OP_ISTORE_0 ... OP_ASTORE_3:
        return (LocalAccess){(uint8_t)(OP_ISTORE + (opcode - OP_ISTORE_0) / 4),
                             (uint16_t)((opcode - OP_ISTORE_0) % 4), 0};
    case OP_ILOAD ... OP_ALOAD:
    case OP_ISTORE ... OP_ASTORE:
    case OP_IINC:
    case OP_RET: {
        uint16_t slot = wide ? cursor_u16(&in) : cursor_u8(&in);
        return (LocalAccess){opcode, slot, (int16_t)(wide ? cursor_u16(&in) : (int8_t)cursor_u8(&in))};
    }
    default:
        return (LocalAccess){OP_NOP, 0, 0};
    }
}

bool instruction_overwrites_local_0(const Instruction *instruction) {
    LocalAccess local = instruction_local(instruction);
    return local.opcode >= OP_ISTORE && local.opcode <= OP_ASTORE && local.slot == 0;
}

bool handler_only_unlocks(const Code *code, uint32_t handler) {
    Instruction first, second, third;
    return instruction_at(code, handler, &first) && instruction_local(&first).opcode == OP_ASTORE &&
           instruction_at(code, handler + first.length, &second) &&
           instruction_at(code, second.offset + second.length, &third) && third.opcode == OP_MONITOREXIT;
}
