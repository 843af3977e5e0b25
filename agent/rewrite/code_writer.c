#include "rewrite/code_writer.h"

#include "rewrite/moved_frames.h"

static void write_handler(Buffer *out, uint32_t start, uint32_t end, uint32_t handler, uint32_t caught) {
    buffer_u16(out, start);
    buffer_u16(out, end);
    buffer_u16(out, handler);
    buffer_u16(out, caught);
}

/* Ours come last, so that the method's own handlers win. */
static uint32_t write_handlers(Layout *layout, Buffer *out) {
    const Code *code = &layout->edit->context.code;
    const Position *positions = layout->positions;
    uint32_t count = code->handler_count;
    for (Cursor in = code->handlers; in.left > 0;) {
        Handler own = handlers_next(&in);
        write_handler(out, layout_at(layout, own.start).range_start, layout_at(layout, own.end).range_end,
                      layout_at(layout, own.target).label, own.caught);
    }
    for (uint32_t start = 0, end = 1; end <= code->length; end++) {
        uint8_t state = positions[start].this_state;
        if (end < code->length && (!positions[end].is_boundary || positions[end].this_state == state))
            continue;
        if (state != THIS_UNKNOWN && layout->catch_all[state]) {
            write_handler(out, start == 0 ? layout->guard_start : positions[start].range_start,
                          positions[end].range_end, layout->catch_all[state], 0);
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

static void write_debug_table(Layout *layout, const Attribute *table, bool has_ranges, Buffer *out) {
    Cursor in = table->body;
    buffer_u16(out, table->name_index);
    buffer_u32(out, (uint32_t)in.left);
    buffer_append_text(out, cursor_text(&in, 2));
    while (in.left > 0) {
        uint32_t old_start = cursor_u16(&in);
        uint32_t start = moved_debug_offset(layout, old_start);
        buffer_u16(out, start);
        if (has_ranges)
            buffer_u16(out, moved_debug_offset(layout, old_start + cursor_u16(&in)) - start);
        buffer_append_text(out, cursor_text(&in, has_ranges ? 6 : 2));
    }
    layout->bad_offset |= in.failed;
}

/* Other attributes of code, such as type annotations, are dropped: the JVM never reads them. */
static uint32_t write_debug_tables(Layout *layout, Buffer *out) {
    uint32_t count = 0;
    Attributes attributes = layout->edit->context.code.attributes;
    Attribute table;
    while (attributes_next(layout->edit->context.class_file, &attributes, &table)) {
        bool has_ranges =
            text_is(table.name, "LocalVariableTable") || text_is(table.name, "LocalVariableTypeTable");
        if (has_ranges || text_is(table.name, "LineNumberTable")) {
            write_debug_table(layout, &table, has_ranges, out);
            count++;
        }
    }
    return count;
}

static const char *write_code(Layout *layout, Buffer *out) {
    const CodeEdit *edit = layout->edit;
    const Code *code = &edit->context.code;
    uint32_t max_stack = (code->max_stack ? code->max_stack : 1U) + edit->extra_stack;
    uint32_t max_locals = code->max_locals + edit->local_count;
    if (max_stack > UINT16_MAX || max_locals > UINT16_MAX)
        return "too many local variables";
    buffer_u16(out, max_stack);
    buffer_u16(out, max_locals);
    buffer_u32(out, (uint32_t)layout->code.length);
    buffer_append(out, layout->code.bytes, layout->code.length);

    size_t field = out->length;
    buffer_u16(out, 0);
    uint32_t handler_count = write_handlers(layout, out);
    if (handler_count > UINT16_MAX)
        return "too many exception handlers";
    buffer_patch_u16(out, field, handler_count);

    field = out->length;
    buffer_u16(out, 0);
    uint32_t attribute_count = write_debug_tables(layout, out);
    const char *problem =
        method_needs_frames(&edit->context) ? write_moved_frames(layout, out, &attribute_count) : NULL;
    if (problem)
        return problem;
    buffer_patch_u16(out, field, attribute_count);
    if (layout->bad_offset)
        return "an offset points into an instruction";
    return out->failed ? "out of memory" : NULL;
}

const char *write_edited_code(CodeEdit *edit, Buffer *out) {
    Layout layout;
    const char *problem = layout_compute(&layout, edit);
    if (!problem)
        problem = write_code(&layout, out);
    layout_release(&layout);
    return problem;
}
