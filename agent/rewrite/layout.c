#include "rewrite/layout.h"

#include <stdlib.h>

static bool is_astore(uint8_t opcode) {
    return opcode == OP_ASTORE || (opcode >= OP_ASTORE_0 && opcode <= OP_ASTORE_0 + 3);
}

/* Compilers let some handlers cover their own first instructions. The JIT gives up on a method if
 * anything there can throw, so the snippet goes after the store, and not at all into the handler that
 * only releases a monitor and throws on. */
static void mark_handler(Layout *layout, const Code *code, uint32_t handler) {
    Instruction first, second, third;
    if (!instruction_at(code, handler, &first))
        return;
    if (!is_astore(first.opcode)) {
        layout->positions[handler].resume_before = true;
        return;
    }
    bool releases_monitor = instruction_at(code, handler + first.length, &second) &&
                            instruction_at(code, second.offset + second.length, &third) &&
                            third.opcode == OP_MONITOREXIT;
    layout->positions[handler].resume_after = !releases_monitor;
}

static void mark_handlers(Layout *layout, const Code *code) {
    Cursor handlers = code->handlers;
    for (uint32_t i = 0; i < code->handler_count; i++) {
        cursor_u32(&handlers);
        mark_handler(layout, code, cursor_u16(&handlers));
        cursor_u16(&handlers);
    }
}

const char *layout_compute(Layout *layout, const Code *code, const CodeEdit *edit) {
    *layout = (Layout){.positions = calloc(code->length + 1, sizeof(Position)), .old_length = code->length};
    if (!layout->positions)
        return "out of memory";
    mark_handlers(layout, code);
    uint32_t next = edit->prologue.length, range_end = next;
    Instruction instruction;
    for (uint32_t at = 0; at < code->length; at += instruction.length) {
        if (!instruction_at(code, at, &instruction))
            return "unknown or truncated instruction";
        Position *position = &layout->positions[at];
        position->resume_after |= edit->resume_after_calls && opcode_is_invoke(instruction.opcode);
        position->is_boundary = true;
        position->range_end = range_end;
        position->label = next;
        next += position->resume_before ? edit->resume.length : 0;
        next += opcode_is_return(instruction.opcode) ? edit->before_return.length : 0;
        position->instruction = next;
        range_end = next + 1 + (uint32_t)instruction.operands.left;
        range_end += opcode_is_switch(instruction.opcode) ? switch_padding(next) : 0;
        next = range_end + (position->resume_after ? edit->resume.length : 0);
    }
    layout->positions[code->length] = (Position){range_end, next, next, .is_boundary = true};
    layout->body_end = next;
    return NULL;
}

void layout_release(Layout *layout) {
    free(layout->positions);
    layout->positions = NULL;
}

Position layout_at(Layout *layout, int64_t old_offset) {
    if (old_offset >= 0 && old_offset <= layout->old_length && layout->positions[old_offset].is_boundary)
        return layout->positions[old_offset];
    layout->bad_offset = true;
    return (Position){0};
}

static int32_t moved_jump(Layout *layout, uint32_t from, int32_t distance) {
    return (int32_t)layout_at(layout, (int64_t)from + distance).label -
           (int32_t)layout->positions[from].instruction;
}

static void write_wide_jump(Layout *layout, uint32_t from, Cursor *operands, Buffer *out) {
    buffer_u32(out, (uint32_t)moved_jump(layout, from, (int32_t)cursor_u32(operands)));
}

static void write_switch(Layout *layout, const Instruction *instruction, Buffer *out) {
    Cursor operands = instruction->operands;
    bool is_table = instruction->opcode == OP_TABLESWITCH;
    for (uint32_t i = switch_padding(layout->positions[instruction->offset].instruction); i > 0; i--)
        buffer_u8(out, 0);
    write_wide_jump(layout, instruction->offset, &operands, out);
    buffer_append_text(out, cursor_text(&operands, is_table ? 8 : 4));
    while (operands.left > 0) {
        if (!is_table)
            buffer_u32(out, cursor_u32(&operands));
        write_wide_jump(layout, instruction->offset, &operands, out);
    }
}

static bool write_instruction(Layout *layout, const Instruction *instruction, Buffer *out) {
    Cursor operands = instruction->operands;
    buffer_u8(out, instruction->opcode);
    if (opcode_is_short_branch(instruction->opcode)) {
        int32_t distance = moved_jump(layout, instruction->offset, (int16_t)cursor_u16(&operands));
        buffer_u16(out, (uint32_t)distance);
        return distance >= INT16_MIN && distance <= INT16_MAX;
    }
    if (opcode_is_wide_branch(instruction->opcode))
        write_wide_jump(layout, instruction->offset, &operands, out);
    else if (opcode_is_switch(instruction->opcode))
        write_switch(layout, instruction, out);
    else
        buffer_append(out, operands.at, operands.left);
    return true;
}

bool layout_write_body(Layout *layout, const Code *code, const CodeEdit *edit, Buffer *out) {
    buffer_append(out, edit->prologue.bytes, edit->prologue.length);
    Instruction instruction;
    for (uint32_t at = 0; instruction_at(code, at, &instruction); at += instruction.length) {
        if (layout->positions[at].resume_before)
            buffer_append(out, edit->resume.bytes, edit->resume.length);
        if (opcode_is_return(instruction.opcode))
            buffer_append(out, edit->before_return.bytes, edit->before_return.length);
        if (!write_instruction(layout, &instruction, out))
            return false;
        if (layout->positions[at].resume_after)
            buffer_append(out, edit->resume.bytes, edit->resume.length);
    }
    return true;
}
