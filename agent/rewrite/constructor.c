#include "rewrite/constructor.h"

#include "classfile/instructions.h"

/* Each frame states the truth; between frames code runs straight, and counting `new` is enough. The
 * count may be too high but never too low, so an error can only give THIS_UNKNOWN. */
typedef struct {
    ThisState state;
    uint32_t pending_objects;
} Progress;

static bool holds(const FrameItems *items, uint32_t count, FrameItem wanted) {
    for (uint32_t i = 0; i < count; i++)
        if (items->items[i].tag == wanted.tag && items->items[i].value == wanted.value)
            return true;
    return false;
}

static Progress progress_at(const Frame *frame) {
    const FrameItems *locals = &frame->locals, *stack = &frame->stack;
    const FrameItem uninitialized_this = {ITEM_UNINITIALIZED_THIS, 0};
    Progress progress = {THIS_INITIALIZED, 0};
    if (locals->count > 0 && holds(locals, 1, uninitialized_this))
        progress.state = THIS_UNINITIALIZED;
    else if (holds(locals, locals->count, uninitialized_this) ||
             holds(stack, stack->count, uninitialized_this))
        progress.state = THIS_UNKNOWN;
    for (uint32_t i = 0; i < locals->count; i++)
        progress.pending_objects += locals->items[i].tag == ITEM_UNINITIALIZED;
    for (uint32_t i = 0; i < stack->count; i++)
        progress.pending_objects +=
            stack->items[i].tag == ITEM_UNINITIALIZED && !holds(stack, i, stack->items[i]);
    return progress;
}

/* Gives the state for the instruction itself, and moves `progress` past it. */
static ThisState step(const ClassFile *class_file, const Instruction *instruction, Progress *progress) {
    if (progress->state == THIS_INITIALIZED)
        return THIS_INITIALIZED;
    if (instruction_overwrites_local_0(instruction))
        progress->state = THIS_UNKNOWN;
    progress->pending_objects += instruction->opcode == OP_NEW;
    if (instruction->opcode != OP_INVOKESPECIAL)
        return progress->state;
    MemberRef callee = pool_member(class_file, instruction_constant(instruction));
    if (!text_is(callee.name, "<init>"))
        return progress->state;
    if (progress->pending_objects == 0) {
        progress->state = THIS_INITIALIZED;
        return THIS_UNKNOWN;
    }
    progress->pending_objects--;
    if (text_equal(callee.owner, class_file->name) || text_equal(callee.owner, class_file->super_name))
        progress->state = THIS_UNKNOWN;
    return progress->state;
}

bool constructor_find_states(const MethodContext *context, uint8_t *states) {
    FrameReader frames;
    frame_reader_open(&frames, context);
    bool frame_ahead = frame_reader_next(&frames);
    Progress progress = {THIS_UNINITIALIZED, 0};
    Instruction instruction;
    for (uint32_t at = 0; instruction_at(&context->code, at, &instruction); at += instruction.length) {
        if (frame_ahead && frames.frame.offset == at) {
            progress = progress_at(&frames.frame);
            frame_ahead = frame_reader_next(&frames);
        }
        states[at] = (uint8_t)step(context->class_file, &instruction, &progress);
    }
    frame_reader_close(&frames);
    return !frames.in.failed;
}
