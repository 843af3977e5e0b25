#include "fingerprint/body.h"

#include "base/hash.h"
#include "classfile/instructions.h"

#include <stdlib.h>

/* A constant that moves past pool index 255 needs a wider instruction, which shifts every later offset.
 * So jumps are written as the number of the instruction that they lead to. */
typedef struct {
    Constants *constants;
    const Code *code;
    uint16_t *numbers; /* by offset, from 1 */
    Buffer *out;
} Body;

static bool number_instructions(Body *body) {
    uint16_t count = 0;
    uint32_t offset = 0;
    for (Instruction instruction; instruction_at(body->code, offset, &instruction);
         offset += instruction.length)
        body->numbers[offset] = ++count;
    return offset == body->code->length;
}

static void write_position(Body *body, int64_t offset) {
    buffer_u16(body->out, offset >= 0 && offset < body->code->length ? body->numbers[offset] : 0);
}

static void write_switch(Body *body, const Instruction *instruction) {
    Cursor in = instruction->operands;
    bool has_keys = instruction->opcode == OP_LOOKUPSWITCH;
    write_position(body, (int64_t)instruction->offset + (int32_t)cursor_u32(&in));
    buffer_append_text(body->out, cursor_text(&in, has_keys ? 4 : 8));
    while (in.left > 0) {
        if (has_keys)
            buffer_u32(body->out, cursor_u32(&in));
        write_position(body, (int64_t)instruction->offset + (int32_t)cursor_u32(&in));
    }
}

static uint8_t narrow_opcode(uint8_t opcode) {
    return opcode == OP_LDC_W ? OP_LDC : opcode == OP_GOTO_W ? OP_GOTO : opcode == OP_JSR_W ? OP_JSR : opcode;
}

static void write_instruction(Body *body, const Instruction *instruction) {
    Cursor in = instruction->operands;
    uint16_t constant = instruction_constant(instruction);
    buffer_u8(body->out, narrow_opcode(instruction->opcode));
    if (constant != 0) {
        buffer_u64(body->out, constant_hash(body->constants, constant));
        cursor_take(&in, instruction->opcode == OP_LDC ? 1 : 2);
        buffer_append(body->out, in.at, in.left);
    } else if (opcode_is_short_branch(instruction->opcode)) {
        write_position(body, (int64_t)instruction->offset + (int16_t)cursor_u16(&in));
    } else if (opcode_is_wide_branch(instruction->opcode)) {
        write_position(body, (int64_t)instruction->offset + (int32_t)cursor_u32(&in));
    } else if (opcode_is_switch(instruction->opcode)) {
        write_switch(body, instruction);
    } else {
        buffer_append(body->out, in.at, in.left);
    }
}

static void write_body(Body *body) {
    buffer_u16(body->out, body->code->handler_count);
    for (Cursor handlers = body->code->handlers; handlers.left > 0;) {
        for (int i = 0; i < 3; i++)
            write_position(body, cursor_u16(&handlers));
        buffer_u64(body->out, constant_hash(body->constants, cursor_u16(&handlers)));
    }
    Instruction instruction;
    for (uint32_t offset = 0; instruction_at(body->code, offset, &instruction); offset += instruction.length)
        write_instruction(body, &instruction);
}

uint64_t body_hash(Constants *constants, const Code *code, Buffer *scratch) {
    Body body = {constants, code, calloc(code->length, sizeof *body.numbers), scratch};
    scratch->length = 0;
    if (!body.numbers)
        scratch->failed = true;
    else if (number_instructions(&body))
        write_body(&body);
    else /* An instruction of a later Java: any change to the file may be a change to the method. */
        buffer_append(scratch, constants->class_file->bytes, constants->class_file->size);
    free(body.numbers);
    return hash_bytes(scratch->bytes, scratch->length, 0);
}
