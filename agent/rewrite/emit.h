#pragma once

/* Appends instructions to the latest insertion. */

#include "classfile/instructions.h"
#include "rewrite/code_edit.h"

#define PROBE_CLASS "java/lang/CoppiceProbe"

void emit(CodeEdit *edit, uint8_t opcode);
void emit_with_u16(CodeEdit *edit, uint8_t opcode, uint32_t operand);

/* `opcode` is a load or store in its general form, such as OP_ALOAD. */
void emit_local(CodeEdit *edit, uint8_t opcode, uint32_t slot);

/* Both push an int: the first in three bytes, the second in as few as it can, or four that spare the pool. */
void emit_id(CodeEdit *edit, uint32_t id);
void emit_small_int(CodeEdit *edit, uint32_t value);

/* A call or field access. */
void emit_member(CodeEdit *edit, uint8_t opcode, const char *owner, const char *name, const char *descriptor);

static inline void emit_probe_call(CodeEdit *edit, const char *name, const char *descriptor) {
    emit_member(edit, OP_INVOKESTATIC, PROBE_CLASS, name, descriptor);
}
