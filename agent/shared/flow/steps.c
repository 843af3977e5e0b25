#include "flow/steps.h"

#include <stdlib.h>

/* Past this many gotos in a row, they are taken to go in a circle. */
enum { LONGEST_DETOUR = 256 };

bool switch_next_case(const Instruction *instruction, SwitchCase *current) {
    bool is_table = instruction->opcode == OP_TABLESWITCH;
    if (!current->started) {
        *current = (SwitchCase){instruction->operands, .started = true, .is_default = true};
        current->target = (int64_t)instruction->offset + (int32_t)cursor_u32(&current->rest);
        current->key = (int32_t)cursor_u32(&current->rest);
        cursor_take(&current->rest, is_table ? 4 : 0);
        return true;
    }
    if (current->rest.left == 0)
        return false;
    current->key = is_table ? current->key + !current->is_default : (int32_t)cursor_u32(&current->rest);
    current->target = (int64_t)instruction->offset + (int32_t)cursor_u32(&current->rest);
    current->is_default = false;
    return true;
}

uint32_t step_reached(Steps *steps, int64_t offset) {
    for (uint32_t i = 0; i < LONGEST_DETOUR && offset >= 0 && offset < steps->code->length; i++) {
        const StepMark *mark = &steps->marks[offset];
        if (mark->is_step)
            return (uint32_t)offset;
        offset = mark->leads_on ? mark->onward : -1;
    }
    steps->problem = "a jump leads to no instruction";
    return 0;
}

uint32_t step_from(const Steps *steps, uint32_t offset) {
    for (; offset < steps->code->length; offset++)
        if (steps->marks[offset].is_step)
            return offset;
    return NO_STEP;
}

static void mark_steps(Steps *steps) {
    Instruction instruction;
    for (uint32_t at = 0, length; at < steps->code->length; at += length) {
        if (!instruction_at(steps->code, at, &instruction)) {
            steps->problem = "unknown or truncated instruction";
            return;
        }
        uint8_t opcode = instruction.opcode;
        if (opcode == OP_JSR || opcode == OP_JSR_W || instruction_local(&instruction).opcode == OP_RET)
            steps->problem = "it has a subroutine";
        uint32_t foreign = jacoco_code_at(&steps->jacoco, steps->code, &instruction);
        length = foreign ? foreign : instruction.length;
        int64_t onward = foreign ? at + foreign : instruction_target(&instruction);
        StepMark *mark = &steps->marks[at];
        mark->is_step = !foreign && opcode != OP_GOTO && opcode != OP_GOTO_W;
        mark->leads_on = !mark->is_step && onward >= 0 && onward < steps->code->length;
        mark->onward = (uint16_t)onward;
    }
}

static void start_block(Steps *steps, uint32_t step) {
    if (step != NO_STEP)
        steps->marks[step].starts_block = true;
}

static void split_after(Steps *steps, const Instruction *instruction) {
    uint32_t end = instruction->offset + instruction->length, following = step_from(steps, end);
    uint32_t successor = instruction_falls_through(instruction) ? step_reached(steps, end) : NO_STEP;
    bool is_conditional = opcode_is_conditional(instruction->opcode);
    if (successor != following || is_conditional) {
        start_block(steps, successor);
        start_block(steps, following);
    }
    if (is_conditional)
        start_block(steps, step_reached(steps, instruction_target(instruction)));
    for (SwitchCase one = {0}; opcode_is_switch(instruction->opcode) && switch_next_case(instruction, &one);)
        start_block(steps, step_reached(steps, one.target));
}

static void split_at_handlers(Steps *steps) {
    for (Cursor in = steps->code->handlers; in.left > 0;) {
        Handler handler = handlers_next(&in);
        uint32_t first = step_from(steps, handler.start);
        if (first < handler.end) {
            start_block(steps, first);
            start_block(steps, step_from(steps, handler.end));
        }
        start_block(steps, step_reached(steps, handler.target));
    }
}

static void mark_lines(Steps *steps, const ClassFile *class_file) {
    Attributes attributes = steps->code->attributes;
    for (Attribute table; attributes_next(class_file, &attributes, &table);) {
        if (!text_is(table.name, "LineNumberTable"))
            continue;
        for (cursor_u16(&table.body); table.body.left > 0;) {
            uint16_t start = cursor_u16(&table.body), line = cursor_u16(&table.body);
            if (start < steps->code->length)
                steps->marks[start].line = line;
        }
    }
    for (uint32_t at = 1; at < steps->code->length; at++)
        if (steps->marks[at].line == 0)
            steps->marks[at].line = steps->marks[at - 1].line;
}

void steps_find(Steps *steps, const ClassFile *class_file, const Member *method, const Code *code) {
    *steps = (Steps){code, jacoco_find(class_file, method, code),
                     .marks = calloc(code->length + 1, sizeof(StepMark))};
    if (!steps->marks) {
        steps->problem = "out of memory";
        return;
    }
    mark_steps(steps);
    start_block(steps, step_from(steps, 0));
    start_block(steps, step_reached(steps, 0));
    split_at_handlers(steps);
    Instruction instruction;
    for (uint32_t at = 0; at < code->length && !steps->problem; at++)
        if (steps->marks[at].is_step && instruction_at(code, at, &instruction))
            split_after(steps, &instruction);
    for (uint32_t at = 0; at < code->length; at++) {
        steps->block_count += steps->marks[at].starts_block;
        steps->marks[at].block = (uint16_t)(steps->block_count - 1);
    }
    mark_lines(steps, class_file);
}

void steps_release(Steps *steps) {
    free(steps->marks);
    steps->marks = NULL;
}
