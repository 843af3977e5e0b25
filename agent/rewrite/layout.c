#include "rewrite/layout.h"

#include "classfile/instructions.h"

#include <assert.h>
#include <stdlib.h>

enum { SHORT_JUMP_SIZE = 3, WIDE_JUMP_SIZE = 5 };

Position layout_at(Layout *layout, int64_t old_offset) {
    if (old_offset >= 0 && old_offset <= layout->old_length && layout->positions[old_offset].is_boundary)
        return layout->positions[old_offset];
    layout->bad_offset = true;
    return (Position){0};
}

bool layout_starts_landing(const Layout *layout, const Position *position, uint32_t index) {
    const Insertion *own = &layout->insertions[position->first_insertion + index];
    return own->site == SITE_JUMP && (index == 0 || own[-1].site != SITE_JUMP || own[-1].jump != own->jump);
}

static uint32_t here(const Layout *layout) {
    return (uint32_t)layout->code.length;
}

static void write_insertion(Layout *layout, const Insertion *insertion) {
    buffer_append(&layout->code, layout->edit->code.bytes + insertion->start, insertion->length);
}

static void write_site(Layout *layout, uint32_t offset, InsertionSite site) {
    const Position *position = &layout->positions[offset];
    for (uint32_t i = 0; i < position->insertion_count; i++)
        if (layout->insertions[position->first_insertion + i].site == site)
            write_insertion(layout, &layout->insertions[position->first_insertion + i]);
}

static uint32_t destination(Layout *layout, uint32_t jump, int64_t target) {
    Position position = layout_at(layout, target);
    for (uint32_t i = 0; i < position.insertion_count; i++) {
        const Insertion *insertion = &layout->insertions[position.first_insertion + i];
        if (insertion->site == SITE_JUMP && insertion->jump == jump)
            return insertion->landing;
    }
    return position.label;
}

/* False if it does not reach. */
static bool write_short_jump(Layout *layout, uint8_t opcode, uint32_t to) {
    int64_t distance = (int64_t)to - here(layout);
    buffer_u8(&layout->code, opcode);
    buffer_u16(&layout->code, (uint32_t)distance);
    return distance >= INT16_MIN && distance <= INT16_MAX;
}

static void write_wide_jump(Layout *layout, uint8_t opcode, uint32_t to) {
    uint32_t distance = to - here(layout);
    buffer_u8(&layout->code, opcode);
    buffer_u32(&layout->code, distance);
}

/* False if it does not reach. */
static bool write_jump(Layout *layout, const Instruction *jump) {
    const Position *position = &layout->positions[jump->offset];
    uint32_t to = destination(layout, jump->offset, instruction_target(jump));
    if (opcode_is_wide_branch(jump->opcode)) {
        write_wide_jump(layout, jump->opcode, to);
        return true;
    }
    if (position->reach != REACH_WIDE)
        return write_short_jump(layout, jump->opcode, position->reach == REACH_SHORT ? to : position->island);
    if (opcode_is_conditional(jump->opcode))
        write_short_jump(layout, opcode_negated(jump->opcode),
                         here(layout) + SHORT_JUMP_SIZE + WIDE_JUMP_SIZE);
    write_wide_jump(layout, jump->opcode == OP_JSR ? OP_JSR_W : OP_GOTO_W, to);
    return true;
}

/* To jump around a goto_w would need a frame that the method does not have. */
static void widen(Layout *layout, const Instruction *jump) {
    Position *position = &layout->positions[jump->offset];
    if (!opcode_is_conditional(jump->opcode) || !layout->has_stack_map) {
        position->reach = REACH_WIDE;
    } else if (position->reach < REACH_LAST_ISLANDS) {
        position->reach++;
        layout->has_islands = true;
    } else {
        layout->out_of_reach = true;
        return;
    }
    layout->widened = true;
}

static void write_case(Layout *layout, const Instruction *instruction, Cursor *operands) {
    int64_t target = (int64_t)instruction->offset + (int32_t)cursor_u32(operands);
    buffer_u32(&layout->code, destination(layout, instruction->offset, target) -
                                  layout->positions[instruction->offset].instruction);
}

static void write_switch(Layout *layout, const Instruction *instruction) {
    Cursor operands = instruction->operands;
    bool is_table = instruction->opcode == OP_TABLESWITCH;
    uint32_t padding = switch_padding(here(layout));
    buffer_u8(&layout->code, instruction->opcode);
    buffer_append(&layout->code, "\0\0", padding);
    write_case(layout, instruction, &operands);
    buffer_append_text(&layout->code, cursor_text(&operands, is_table ? 8 : 4));
    while (operands.left > 0) {
        if (!is_table)
            buffer_u32(&layout->code, cursor_u32(&operands));
        write_case(layout, instruction, &operands);
    }
}

static void write_landings(Layout *layout, Position *position, bool falls_in) {
    position->range_start = here(layout);
    for (uint32_t i = 0; i < position->insertion_count; i++) {
        Insertion *insertion = &layout->insertions[position->first_insertion + i];
        if (layout_starts_landing(layout, position, i)) {
            if (falls_in)
                write_short_jump(layout, OP_GOTO, position->label);
            insertion->landing = here(layout);
            falls_in = true;
        }
        if (insertion->site == SITE_JUMP)
            write_insertion(layout, insertion);
    }
    position->label = here(layout);
    layout->out_of_reach |= position->label - position->range_start > INT16_MAX;
}

static void write_instructions(Layout *layout, bool may_widen) {
    const Code *code = &layout->edit->context.code;
    bool falls_in = true;
    layout->positions[0].range_end = here(layout);
    Instruction instruction;
    for (uint32_t at = 0; instruction_at(code, at, &instruction); at += instruction.length) {
        write_landings(layout, &layout->positions[at], falls_in);
        write_site(layout, at, SITE_BEFORE);
        if (opcode_is_return(instruction.opcode))
            write_site(layout, 0, SITE_RETURN);
        layout->positions[at].instruction = here(layout);
        if (opcode_is_switch(instruction.opcode))
            write_switch(layout, &instruction);
        else if (!opcode_is_jump(instruction.opcode))
            buffer_append(&layout->code, code->bytecode + at, instruction.length);
        else if (!write_jump(layout, &instruction) && may_widen)
            widen(layout, &instruction);
        layout->positions[at + instruction.length].range_end = here(layout);
        falls_in = instruction_falls_through(&instruction);
        if (falls_in)
            write_site(layout, at, SITE_AFTER);
    }
    Position *end = &layout->positions[code->length];
    end->range_start = end->label = end->instruction = here(layout);
}

static void write_islands(Layout *layout, Reach which) {
    Instruction jump;
    for (uint32_t at = 0; layout->has_islands && at < layout->old_length; at++) {
        if (layout->positions[at].reach == which && instruction_at(&layout->edit->context.code, at, &jump)) {
            layout->positions[at].island = here(layout);
            write_wide_jump(layout, OP_GOTO_W, destination(layout, at, instruction_target(&jump)));
        }
    }
}

static void write_entry(Layout *layout) {
    if (layout->has_islands) {
        write_wide_jump(layout, OP_GOTO_W, layout->entry);
        write_islands(layout, REACH_FIRST_ISLANDS);
        layout->entry = here(layout);
        buffer_u8(&layout->code, OP_NOP); /* keeps this frame apart from one at offset 0 */
    }
    layout->guard_start = here(layout);
    for (uint32_t i = 0; i < layout->positions[0].insertion_count; i++) {
        const Insertion *insertion = &layout->insertions[i];
        if (insertion->site != SITE_ENTRY)
            break;
        write_insertion(layout, insertion);
        if (insertion->start < layout->edit->unguarded_code)
            layout->guard_start = here(layout);
    }
}

static void write_catch_alls(Layout *layout) {
    for (ThisState state = THIS_INITIALIZED; state < THIS_UNKNOWN; state++) {
        if (!layout->catch_all[state])
            continue;
        layout->catch_all[state] = here(layout);
        write_site(layout, 0, SITE_THROW);
        buffer_u8(&layout->code, OP_ATHROW);
    }
}

/* Jumps ahead use the positions of the pass before, so only a second pass is right. */
static void write_pass(Layout *layout, bool may_widen) {
    layout->code.length = 0;
    write_entry(layout);
    write_instructions(layout, may_widen);
    write_islands(layout, REACH_LAST_ISLANDS);
    write_catch_alls(layout);
}

static int compare_insertions(const void *left, const void *right) {
    const Insertion *a = left, *b = right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    if (a->site != b->site)
        return a->site < b->site ? -1 : 1;
    if (a->jump != b->jump)
        return a->jump < b->jump ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

static void index_insertions(Layout *layout, CodeEdit *edit) {
    Insertion *insertions = layout->insertions = (Insertion *)(void *)edit->insertions.bytes;
    size_t count = edit->insertions.length / sizeof *insertions;
    for (size_t i = 0; i < count; i++) {
        size_t end = i + 1 < count ? insertions[i + 1].start : edit->code.length;
        insertions[i].length = (uint32_t)end - insertions[i].start;
        assert(insertions[i].length > 0);
    }
    if (count > 1)
        qsort(insertions, count, sizeof *insertions, compare_insertions);
    for (uint32_t i = 0; i < count; i++) {
        Position *position = &layout->positions[insertions[i].offset];
        layout->bad_offset |= !position->is_boundary;
        if (position->insertion_count++ == 0)
            position->first_insertion = i;
    }
}

static const char *find_instructions(Layout *layout, uint8_t *this_states) {
    const MethodContext *context = &layout->edit->context;
    bool guarded = layout->edit->unguarded_code > 0;
    /* The older verifier, which needs no frames, accepts a handler across super(...). */
    if (guarded && method_needs_frames(context) && text_is(context->method->name, "<init>") &&
        !constructor_find_states(context, this_states))
        return "malformed stack map";
    Instruction instruction;
    for (uint32_t at = 0; at < layout->old_length; at += instruction.length) {
        if (!instruction_at(&context->code, at, &instruction))
            return "unknown or truncated instruction";
        layout->positions[at] = (Position){.is_boundary = true, .this_state = this_states[at]};
        if (guarded && this_states[at] != THIS_UNKNOWN)
            layout->catch_all[this_states[at]] = UINT32_MAX; /* until it is written */
    }
    layout->positions[layout->old_length].is_boundary = true;
    return NULL;
}

const char *layout_compute(Layout *layout, CodeEdit *edit) {
    const MethodContext *context = &edit->context;
    Cursor table;
    *layout = (Layout){.edit = edit,
                       .positions = calloc(context->code.length + 1, sizeof(Position)),
                       .old_length = context->code.length,
                       .has_stack_map = method_needs_frames(context) &&
                                        attributes_find(context->class_file, context->code.attributes,
                                                        "StackMapTable", &table)};
    uint8_t *this_states = calloc(context->code.length, 1);
    bool ready = layout->positions && this_states && !edit->insertions.failed && !edit->code.failed;
    const char *problem = ready ? find_instructions(layout, this_states) : "out of memory";
    free(this_states);
    if (problem)
        return problem;
    index_insertions(layout, edit);
    do {
        layout->widened = false;
        write_pass(layout, false);
        if (layout->code.length > UINT16_MAX)
            return "the method would pass 65,535 bytes";
        write_pass(layout, true);
    } while (layout->widened && !layout->code.failed);
    if (layout->code.failed)
        return "out of memory";
    return layout->out_of_reach ? "a jump would pass 32,767 bytes" : NULL;
}

void layout_release(Layout *layout) {
    free(layout->positions);
    buffer_release(&layout->code);
    layout->positions = NULL;
}
