#include "rewrite/emit.h"

#include <assert.h>

void emit(CodeEdit *edit, uint8_t opcode) {
    assert(edit->insertions.length > 0 || edit->insertions.failed);
    buffer_u8(&edit->code, opcode);
}

void emit_with_u16(CodeEdit *edit, uint8_t opcode, uint32_t operand) {
    emit(edit, opcode);
    buffer_u16(&edit->code, operand);
}

/* The short forms matter: the JIT inlines by bytecode size. */
void emit_local(CodeEdit *edit, uint8_t opcode, uint32_t slot) {
    if (slot < 4) {
        bool store = opcode >= OP_ISTORE;
        uint32_t type = (uint32_t)(opcode - (store ? OP_ISTORE : OP_ILOAD));
        emit(edit, (uint8_t)((store ? OP_ISTORE_0 : OP_ILOAD_0) + 4 * type + slot));
    } else if (slot <= UINT8_MAX) {
        emit(edit, opcode);
        buffer_u8(&edit->code, slot);
    } else {
        emit(edit, OP_WIDE);
        emit_with_u16(edit, opcode, slot);
    }
}

void emit_id(CodeEdit *edit, uint32_t id) {
    code_edit_need_stack(edit, 1);
    if (id <= INT16_MAX)
        emit_with_u16(edit, OP_SIPUSH, id);
    else
        emit_with_u16(edit, OP_LDC_W, pool_add_integer(edit->context.pool, id));
}

void emit_small_int(CodeEdit *edit, uint32_t value) {
    code_edit_need_stack(edit, 1);
    if (value <= OP_ICONST_5 - OP_ICONST_0) {
        emit(edit, (uint8_t)(OP_ICONST_0 + value));
    } else if (value <= INT8_MAX) {
        emit(edit, OP_BIPUSH);
        buffer_u8(&edit->code, value);
    } else if (value > INT16_MAX && value <= UINT16_MAX) {
        emit_with_u16(edit, OP_SIPUSH, value);
        emit(edit, OP_I2C);
    } else {
        emit_id(edit, value);
    }
}

void emit_member(CodeEdit *edit, uint8_t opcode, const char *owner, const char *name,
                 const char *descriptor) {
    PoolBuilder *pool = edit->context.pool;
    uint8_t tag = opcode_is_invoke(opcode) ? CONSTANT_METHODREF : CONSTANT_FIELDREF;
    uint16_t owner_index = pool_add_class(pool, text_of(owner));
    emit_with_u16(edit, opcode, pool_add_member(pool, tag, owner_index, name, descriptor));
}
