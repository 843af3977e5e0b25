#include "rewrite/stack_map.h"

#include "classfile/names.h"

#include <stdlib.h>

enum {
    FRAME_SAME_LAST = 63,
    FRAME_ONE_ITEM = 64,
    FRAME_ONE_ITEM_LAST = 127,
    FRAME_ONE_ITEM_EXTENDED = 247,
    FRAME_SAME_EXTENDED = 251, /* below it frames chop locals, above it they append */
    FRAME_FULL = 255,
};

static void push_item(FrameReader *reader, FrameItems *items, FrameItem item) {
    if (items->count < items->capacity)
        items->items[items->count++] = item;
    else
        cursor_fail(&reader->in);
}

static FrameItem item_of_type(PoolBuilder *pool, Text type) {
    switch (type.chars[0]) {
    case 'F':
        return (FrameItem){ITEM_FLOAT, 0};
    case 'D':
        return (FrameItem){ITEM_DOUBLE, 0};
    case 'J':
        return (FrameItem){ITEM_LONG, 0};
    case '[':
        return (FrameItem){ITEM_OBJECT, pool_add_class(pool, type)};
    case 'L':
        return (FrameItem){ITEM_OBJECT, pool_add_class(pool, (Text){type.chars + 1, type.length - 2})};
    default:
        return (FrameItem){ITEM_INTEGER, 0};
    }
}

void frame_reader_open(FrameReader *reader, const MethodContext *context) {
    const Code *code = &context->code;
    *reader = (FrameReader){0};
    if (attributes_find(context->class_file, code->attributes, "StackMapTable", &reader->in))
        reader->left = cursor_u16(&reader->in);
    FrameItem *storage = calloc(1U + code->max_locals + code->max_stack, sizeof *storage);
    if (!storage) {
        cursor_fail(&reader->in);
        return;
    }
    FrameItems *locals = &reader->frame.locals;
    *locals = (FrameItems){storage, 0, code->max_locals};
    reader->frame.stack = (FrameItems){storage + code->max_locals, 0, code->max_stack};
    if (text_is(context->method->name, "<init>"))
        push_item(reader, locals, (FrameItem){ITEM_UNINITIALIZED_THIS, 0});
    else if (!(context->method->access & ACC_STATIC))
        push_item(reader, locals, (FrameItem){ITEM_OBJECT, context->class_file->this_class});
    Text rest = context->method->descriptor, type;
    while (descriptor_next_parameter(&rest, &type))
        push_item(reader, locals, item_of_type(context->pool, type));
}

void frame_reader_close(FrameReader *reader) {
    free(reader->frame.locals.items);
    reader->frame = (Frame){0};
}

static void read_items(FrameReader *reader, FrameItems *items, uint32_t count) {
    for (uint32_t i = 0; i < count && !reader->in.failed; i++) {
        FrameItem item = {cursor_u8(&reader->in), 0};
        if (item.tag == ITEM_OBJECT || item.tag == ITEM_UNINITIALIZED)
            item.value = cursor_u16(&reader->in);
        else if (item.tag > ITEM_UNINITIALIZED)
            cursor_fail(&reader->in);
        push_item(reader, items, item);
    }
}

static void read_frame_contents(FrameReader *reader, uint8_t type) {
    Frame *frame = &reader->frame;
    frame->stack.count = 0;
    if (type <= FRAME_SAME_LAST)
        return;
    if (type <= FRAME_ONE_ITEM_LAST || type == FRAME_ONE_ITEM_EXTENDED) {
        read_items(reader, &frame->stack, 1);
    } else if (type == FRAME_FULL) {
        frame->locals.count = 0;
        read_items(reader, &frame->locals, cursor_u16(&reader->in));
        read_items(reader, &frame->stack, cursor_u16(&reader->in));
    } else if (type >= FRAME_SAME_EXTENDED) {
        read_items(reader, &frame->locals, (uint32_t)(type - FRAME_SAME_EXTENDED));
    } else if (type > FRAME_ONE_ITEM_EXTENDED && frame->locals.count + type >= FRAME_SAME_EXTENDED) {
        frame->locals.count -= (uint32_t)(FRAME_SAME_EXTENDED - type);
    } else {
        cursor_fail(&reader->in);
    }
}

bool frame_reader_next(FrameReader *reader) {
    if (reader->left == 0 || reader->in.failed)
        return false;
    reader->left--;
    uint8_t type = cursor_u8(&reader->in);
    uint32_t delta = type <= FRAME_ONE_ITEM_LAST ? type % FRAME_ONE_ITEM : cursor_u16(&reader->in);
    reader->frame.offset += delta + reader->started;
    reader->started = true;
    read_frame_contents(reader, type);
    return !reader->in.failed;
}

static void write_items(Buffer *out, const FrameItem *items, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        buffer_u8(out, items[i].tag);
        if (items[i].tag == ITEM_OBJECT || items[i].tag == ITEM_UNINITIALIZED)
            buffer_u16(out, items[i].value);
    }
}

static void encode_locals(Buffer *out, const FrameItems *locals, AddedLocals added) {
    uint32_t slots = 0;
    for (uint32_t i = 0; i < locals->count; i++)
        slots += locals->items[i].tag == ITEM_LONG || locals->items[i].tag == ITEM_DOUBLE ? 2 : 1;
    uint32_t padding = added.count > 0 && added.first_slot > slots ? added.first_slot - slots : 0;
    buffer_clear(out);
    buffer_u16(out, locals->count + padding + added.count);
    write_items(out, locals->items, locals->count);
    for (uint32_t i = 0; i < padding; i++)
        buffer_u8(out, ITEM_TOP);
    write_items(out, added.items, added.count);
}

void frame_writer_add(FrameWriter *writer, const Frame *frame, AddedLocals added) {
    Buffer *out = &writer->frames;
    Buffer locals = writer->previous_locals;
    writer->previous_locals = writer->locals;
    encode_locals(&locals, &frame->locals, added);
    writer->locals = locals;
    out->failed |= locals.failed;

    uint32_t delta = frame->offset - writer->next_offset;
    bool same = text_equal(buffer_as_text(&locals), buffer_as_text(&writer->previous_locals));
    if (!same || frame->stack.count > 1) {
        buffer_u8(out, FRAME_FULL);
        buffer_u16(out, delta);
        buffer_append(out, locals.bytes, locals.length);
        buffer_u16(out, frame->stack.count);
    } else if (delta <= FRAME_SAME_LAST) {
        buffer_u8(out, delta + (frame->stack.count ? FRAME_ONE_ITEM : 0));
    } else {
        buffer_u8(out, frame->stack.count ? FRAME_ONE_ITEM_EXTENDED : FRAME_SAME_EXTENDED);
        buffer_u16(out, delta);
    }
    write_items(out, frame->stack.items, frame->stack.count);
    writer->next_offset = frame->offset + 1;
    writer->count++;
}

void frame_writer_release(FrameWriter *writer) {
    buffer_release(&writer->frames);
    buffer_release(&writer->locals);
    buffer_release(&writer->previous_locals);
}
