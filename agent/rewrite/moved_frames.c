#include "rewrite/moved_frames.h"

#include "classfile/instructions.h"

#include <stdlib.h>

typedef struct {
    Layout *layout;
    const MethodContext *context;
    FrameWriter writer;
    FrameItem *storage;
    const char *problem;
} Mover;

static AddedLocals added_locals(const Mover *mover, uint32_t count) {
    return (AddedLocals){mover->context->code.max_locals, mover->layout->edit->locals, count};
}

static FrameItems moved_items(Layout *layout, const FrameItems *items, FrameItem *storage) {
    for (uint32_t i = 0; i < items->count; i++) {
        storage[i] = items->items[i];
        if (storage[i].tag == ITEM_UNINITIALIZED)
            storage[i].value = (uint16_t)layout_at(layout, storage[i].value).instruction;
    }
    return (FrameItems){storage, items->count, items->count};
}

static void add_copy(Mover *mover, const Frame *frame, uint32_t offset) {
    Frame moved = {offset, moved_items(mover->layout, &frame->locals, mover->storage),
                   moved_items(mover->layout, &frame->stack, mover->storage + frame->locals.count)};
    frame_writer_add(&mover->writer, &moved, added_locals(mover, mover->layout->edit->local_count));
}

static void close_reader(Mover *mover, FrameReader *reader) {
    frame_reader_close(reader);
    if (reader->in.failed)
        mover->problem = "malformed stack map";
}

static bool holds_new_object(const FrameItems *items) {
    for (uint32_t i = 0; i < items->count; i++)
        if (items->items[i].tag == ITEM_UNINITIALIZED)
            return true;
    return false;
}

/* The way over an island goes backwards once, which the verifier forbids between `new` and its constructor.
 */
static void add_island_frame(Mover *mover, const Instruction *jump) {
    FrameReader reader;
    frame_reader_open(&reader, mover->context);
    bool found = false;
    while (!found && frame_reader_next(&reader))
        found = reader.frame.offset == instruction_target(jump);
    if (found && !holds_new_object(&reader.frame.locals) && !holds_new_object(&reader.frame.stack))
        add_copy(mover, &reader.frame, mover->layout->positions[jump->offset].island);
    else
        mover->problem = "a jump would pass 32,767 bytes";
    close_reader(mover, &reader);
}

static void add_island_frames(Mover *mover, Reach which) {
    const Layout *layout = mover->layout;
    Instruction jump;
    for (uint32_t at = 0; layout->has_islands && at < layout->old_length; at++)
        if (layout->positions[at].reach == which && instruction_at(&mover->context->code, at, &jump))
            add_island_frame(mover, &jump);
}

static void add_entry_frames(Mover *mover, FrameItems parameters) {
    const Layout *layout = mover->layout;
    if (layout->has_islands)
        frame_writer_add(&mover->writer, &(Frame){layout->entry, .locals = parameters}, (AddedLocals){0});
    uint32_t join = layout->entry + layout->has_islands + layout->edit->entry_join;
    if (layout->edit->entry_join)
        frame_writer_add(&mover->writer, &(Frame){join, .locals = parameters}, (AddedLocals){0});
}

static void add_own_frames(Mover *mover) {
    Layout *layout = mover->layout;
    FrameReader reader;
    frame_reader_open(&reader, mover->context);
    add_entry_frames(mover, reader.frame.locals);
    while (frame_reader_next(&reader)) {
        Position position = layout_at(layout, reader.frame.offset);
        for (uint32_t i = 0; i < position.insertion_count; i++)
            if (layout_starts_landing(layout, &position, i))
                add_copy(mover, &reader.frame, layout->insertions[position.first_insertion + i].landing);
        add_copy(mover, &reader.frame, position.label);
    }
    close_reader(mover, &reader);
}

/* Our handlers claim nothing about the method's own locals, so the verifier loads no class for them. */
static void add_catch_all_frames(Mover *mover) {
    const Layout *layout = mover->layout;
    for (ThisState state = THIS_INITIALIZED; state < THIS_UNKNOWN; state++) {
        if (!layout->catch_all[state])
            continue;
        FrameItem self = {ITEM_UNINITIALIZED_THIS, 0};
        FrameItem thrown = {ITEM_OBJECT,
                            pool_add_class(mover->context->pool, text_of("java/lang/Throwable"))};
        Frame frame = {layout->catch_all[state], {&self, state == THIS_UNINITIALIZED, 1}, {&thrown, 1, 1}};
        frame_writer_add(&mover->writer, &frame, added_locals(mover, layout->edit->unguarded_locals));
    }
}

const char *write_moved_frames(Layout *layout, Buffer *out, uint32_t *attribute_count) {
    const MethodContext *context = &layout->edit->context;
    Mover mover = {.layout = layout, .context = context};
    mover.storage = calloc(1U + context->code.max_locals + context->code.max_stack, sizeof(FrameItem));
    if (!mover.storage)
        return "out of memory";
    add_island_frames(&mover, REACH_FIRST_ISLANDS);
    if (layout->has_stack_map || layout->edit->entry_join)
        add_own_frames(&mover);
    add_island_frames(&mover, REACH_LAST_ISLANDS);
    add_catch_all_frames(&mover);
    const FrameWriter *writer = &mover.writer;
    if (writer->count > 0) {
        buffer_u16(out, pool_add_utf8(context->pool, text_of("StackMapTable")));
        buffer_u32(out, 2 + (uint32_t)writer->frames.length);
        buffer_u16(out, writer->count);
        buffer_append(out, writer->frames.bytes, writer->frames.length);
        out->failed |= writer->frames.failed;
        ++*attribute_count;
    }
    frame_writer_release(&mover.writer);
    free(mover.storage);
    return mover.problem;
}
