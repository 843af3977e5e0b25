#include "rewrite/code_edit.h"

#include "rewrite/constructor.h"
#include "rewrite/layout.h"

#include <stdlib.h>

typedef struct {
    const MethodContext *context;
    const CodeEdit *edit;
    Buffer *out;
    Layout layout;
    uint8_t *this_states;
    uint32_t catch_all[THIS_UNKNOWN]; /* the handler's offset for each ThisState, or 0 */
} Editor;

static bool has_frames(const MethodContext *context) {
    return context->class_file->major_version >= FIRST_VERSION_WITH_FRAMES;
}

static const char *find_this_states(Editor *editor) {
    const MethodContext *context = editor->context;
    editor->this_states = calloc(context->code.length, 1);
    if (!editor->this_states)
        return "out of memory";
    /* The older verifier, which needs no frames, accepts a handler across super(...). */
    bool split = has_frames(context) && text_is(context->method->name, "<init>");
    return split && !constructor_find_states(context, editor->this_states) ? "malformed stack map" : NULL;
}

static uint32_t write_catch_all_code(Editor *editor) {
    const Snippet *on_throw = &editor->edit->on_throw;
    uint32_t end = editor->layout.body_end;
    bool needed[THIS_UNKNOWN + 1] = {false};
    for (uint32_t at = 0; on_throw->length > 0 && at < editor->layout.old_length; at++)
        needed[editor->this_states[at]] |= editor->layout.positions[at].is_boundary;
    for (ThisState state = THIS_INITIALIZED; state < THIS_UNKNOWN; state++) {
        if (!needed[state])
            continue;
        editor->catch_all[state] = end;
        buffer_append(editor->out, on_throw->bytes, on_throw->length);
        buffer_u8(editor->out, OP_ATHROW);
        end += on_throw->length + 1;
    }
    return end;
}

static void write_handler(Buffer *out, uint32_t start, uint32_t end, uint32_t handler, uint32_t caught) {
    buffer_u16(out, start);
    buffer_u16(out, end);
    buffer_u16(out, handler);
    buffer_u16(out, caught);
}

/* Ours come last, so that the method's own handlers win. */
static uint32_t write_handlers(Editor *editor) {
    const Code *code = &editor->context->code;
    Layout *layout = &editor->layout;
    uint32_t count = code->handler_count;
    for (Cursor in = code->handlers; in.left > 0;) {
        uint32_t start = layout_at(layout, cursor_u16(&in)).label;
        uint32_t end = layout_at(layout, cursor_u16(&in)).range_end;
        uint32_t handler = layout_at(layout, cursor_u16(&in)).label;
        write_handler(editor->out, start, end, handler, cursor_u16(&in));
    }
    for (uint32_t start = 0, end = 1; end <= code->length; end++) {
        uint8_t state = editor->this_states[start];
        if (end < code->length && (!layout->positions[end].is_boundary || editor->this_states[end] == state))
            continue;
        if (state != THIS_UNKNOWN && editor->catch_all[state]) {
            write_handler(editor->out, layout->positions[start].label, layout->positions[end].range_end,
                          editor->catch_all[state], 0);
            count++;
        }
        start = end;
    }
    return count;
}

/* Optimizers leave debug entries that point into an instruction, and the JVM accepts them. Parameters
 * and the first line keep offset 0, where tools that read parameter names look for them. */
static uint32_t moved_debug_offset(const Layout *layout, uint32_t offset) {
    if (offset == 0)
        return 0;
    offset = offset < layout->old_length ? offset : layout->old_length;
    while (!layout->positions[offset].is_boundary)
        offset--;
    return layout->positions[offset].label;
}

static void write_debug_table(Editor *editor, const Attribute *table, bool has_ranges) {
    Cursor in = table->body;
    buffer_u16(editor->out, table->name_index);
    buffer_u32(editor->out, (uint32_t)in.left);
    buffer_append_text(editor->out, cursor_text(&in, 2));
    while (in.left > 0) {
        uint32_t old_start = cursor_u16(&in);
        uint32_t start = moved_debug_offset(&editor->layout, old_start);
        buffer_u16(editor->out, start);
        if (has_ranges)
            buffer_u16(editor->out, moved_debug_offset(&editor->layout, old_start + cursor_u16(&in)) - start);
        buffer_append_text(editor->out, cursor_text(&in, has_ranges ? 6 : 2));
    }
    editor->layout.bad_offset |= in.failed;
}

/* Other attributes of code, such as type annotations, are dropped: the JVM never reads them. */
static uint32_t write_debug_tables(Editor *editor) {
    uint32_t count = 0;
    Attributes attributes = editor->context->code.attributes;
    Attribute table;
    while (attributes_next(editor->context->class_file, &attributes, &table)) {
        bool has_ranges =
            text_is(table.name, "LocalVariableTable") || text_is(table.name, "LocalVariableTypeTable");
        if (has_ranges || text_is(table.name, "LineNumberTable")) {
            write_debug_table(editor, &table, has_ranges);
            count++;
        }
    }
    return count;
}

static FrameItems moved_items(Layout *layout, const FrameItems *items, FrameItem *storage) {
    for (uint32_t i = 0; i < items->count; i++) {
        storage[i] = items->items[i];
        if (storage[i].tag == ITEM_UNINITIALIZED)
            storage[i].value = (uint16_t)layout_at(layout, storage[i].value).instruction;
    }
    return (FrameItems){storage, items->count, items->count};
}

static bool move_frames(Editor *editor, FrameWriter *writer, AddedLocals added) {
    const Code *code = &editor->context->code;
    FrameItem *storage = calloc(1U + code->max_locals + code->max_stack, sizeof *storage);
    if (!storage)
        return false;
    FrameReader reader;
    frame_reader_open(&reader, editor->context);
    if (editor->edit->prologue_join) {
        Frame join = {.offset = editor->edit->prologue_join, .locals = reader.frame.locals};
        frame_writer_add(writer, &join, (AddedLocals){0});
    }
    while (frame_reader_next(&reader)) {
        Frame moved = {layout_at(&editor->layout, reader.frame.offset).label,
                       moved_items(&editor->layout, &reader.frame.locals, storage),
                       moved_items(&editor->layout, &reader.frame.stack, storage + code->max_locals)};
        frame_writer_add(writer, &moved, added);
    }
    frame_reader_close(&reader);
    free(storage);
    return !reader.in.failed;
}

/* Our handlers claim nothing about the method's own locals, so the verifier loads no class for them. */
static void add_catch_all_frames(Editor *editor, FrameWriter *writer, AddedLocals added) {
    for (ThisState state = THIS_INITIALIZED; state < THIS_UNKNOWN; state++) {
        if (!editor->catch_all[state])
            continue;
        FrameItem self = {ITEM_UNINITIALIZED_THIS, 0};
        FrameItem thrown = {ITEM_OBJECT,
                            pool_add_class(editor->context->pool, text_of("java/lang/Throwable"))};
        Frame frame = {editor->catch_all[state], {&self, state == THIS_UNINITIALIZED, 1}, {&thrown, 1, 1}};
        frame_writer_add(writer, &frame, added);
    }
}

static bool write_stack_map(Editor *editor, uint32_t *attribute_count) {
    const MethodContext *context = editor->context;
    AddedLocals added = {context->code.max_locals, editor->edit->locals, editor->edit->local_count};
    FrameWriter writer = {0};
    Cursor table;
    bool has_own = attributes_find(context->class_file, context->code.attributes, "StackMapTable", &table);
    bool moved = !(has_own || editor->edit->prologue_join) || move_frames(editor, &writer, added);
    add_catch_all_frames(editor, &writer, added);
    if (writer.count > 0) {
        buffer_u16(editor->out, pool_add_utf8(context->pool, text_of("StackMapTable")));
        buffer_u32(editor->out, 2 + (uint32_t)writer.frames.length);
        buffer_u16(editor->out, writer.count);
        buffer_append(editor->out, writer.frames.bytes, writer.frames.length);
        editor->out->failed |= writer.frames.failed;
        ++*attribute_count;
    }
    frame_writer_release(&writer);
    return moved;
}

static const char *write_code(Editor *editor) {
    const Code *code = &editor->context->code;
    Buffer *out = editor->out;
    uint32_t max_stack = (code->max_stack ? code->max_stack : 1U) + editor->edit->extra_stack;
    uint32_t max_locals = code->max_locals + editor->edit->local_count;
    if (max_stack > UINT16_MAX || max_locals > UINT16_MAX)
        return "too many local variables";
    buffer_u16(out, max_stack);
    buffer_u16(out, max_locals);

    size_t field = out->length;
    buffer_u32(out, 0);
    bool reaches = layout_write_body(&editor->layout, code, editor->edit, out);
    uint32_t length = write_catch_all_code(editor);
    if (length > UINT16_MAX)
        return "the method would pass 65,535 bytes";
    if (!reaches)
        return "a jump would pass 32,767 bytes";
    buffer_patch_u32(out, field, length);

    field = out->length;
    buffer_u16(out, 0);
    uint32_t handler_count = write_handlers(editor);
    if (handler_count > UINT16_MAX)
        return "too many exception handlers";
    buffer_patch_u16(out, field, handler_count);

    field = out->length;
    buffer_u16(out, 0);
    uint32_t attribute_count = write_debug_tables(editor);
    if (has_frames(editor->context) && !write_stack_map(editor, &attribute_count))
        return "malformed stack map";
    buffer_patch_u16(out, field, attribute_count);
    if (editor->layout.bad_offset)
        return "an offset points into an instruction";
    return out->failed ? "out of memory" : NULL;
}

const char *code_edit_apply(const MethodContext *context, const CodeEdit *edit, Buffer *out) {
    Editor editor = {.context = context, .edit = edit, .out = out};
    const char *problem = layout_compute(&editor.layout, &context->code, edit);
    if (!problem)
        problem = find_this_states(&editor);
    if (!problem)
        problem = write_code(&editor);
    free(editor.this_states);
    layout_release(&editor.layout);
    return problem;
}
