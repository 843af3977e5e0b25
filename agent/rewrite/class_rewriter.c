#include "rewrite/class_rewriter.h"

#include "rewrite/code_writer.h"

#include <assert.h>

enum { POOL_COUNT_OFFSET = 8, POOL_OFFSET = 10, MEMBER_HEADER_SIZE = 8 };

static const char POOL_IS_FULL[] = "the constant pool would pass 65,535 entries";

static const char *write_edited_method(CodeEdit *edit, Buffer *out) {
    const MethodContext *context = &edit->context;
    buffer_append(out, context->method->whole.at, MEMBER_HEADER_SIZE);
    Attributes attributes = context->method->attributes;
    Attribute attribute;
    bool edited = false;
    while (attributes_next(context->class_file, &attributes, &attribute)) {
        if (edited || !text_is(attribute.name, "Code")) {
            buffer_append(out, attribute.whole.at, attribute.whole.left);
            continue;
        }
        buffer_u16(out, attribute.name_index);
        size_t length_field = out->length;
        buffer_u32(out, 0);
        const char *problem = write_edited_code(edit, out);
        if (problem)
            return problem;
        buffer_patch_u32(out, length_field, (uint32_t)(out->length - length_field - 4));
        edited = true;
    }
    return NULL;
}

/* Writes the method with the probe and with the observers that are not left out, unless they have nothing
 * to insert. Sets a bit in `inserted` for each observer that has. */
static const char *attempt(const MethodContext *context, const Probe *probe, MethodRewrite *rewrite,
                           uint32_t *inserted, Buffer *out) {
    CodeEdit edit = {.context = *context};
    probe_insert(&edit, probe);
    *inserted = 0;
    for (uint32_t i = 0; i < rewrite->observer_count; i++) {
        size_t before = edit.insertions.length;
        if (!(rewrite->left_out >> i & 1))
            rewrite->observers[i].insert(&edit, probe, rewrite->observers[i].data);
        if (!(rewrite->left_out >> i & 1) && (edit.insertions.length > before || edit.insertions.failed))
            *inserted |= 1U << i;
    }
    probe_finish(&edit);
    size_t start = out->length;
    bool wanted = edit.insertions.length > 0 || edit.insertions.failed;
    const char *problem = wanted ? write_edited_method(&edit, out) : NULL;
    if (problem)
        out->length = start;
    rewrite->changed = wanted && !problem;
    code_edit_release(&edit);
    return problem;
}

static uint32_t all_observers(const MethodRewrite *rewrite) {
    assert(rewrite->observer_count < 32);
    return (1U << rewrite->observer_count) - 1;
}

static void rewrite_method(MethodContext *context, MethodRewrite *rewrite, Buffer *out) {
    if (!method_code(context->class_file, context->method, &context->code)) {
        rewrite->problem = rewrite->probe.kind == PROBE_NONE ? NULL : "malformed code";
        return;
    }
    uint32_t inserted;
    while ((rewrite->problem = attempt(context, &rewrite->probe, rewrite, &inserted, out)) && inserted)
        rewrite->left_out |= 0x80000000U >> __builtin_clz(inserted);
    if (rewrite->problem && rewrite->probe.kind == PROBE_CALL) {
        Probe smallest = {.kind = PROBE_ENTRY_ONLY, .id = rewrite->probe.id};
        rewrite->entry_probed = !attempt(context, &smallest, rewrite, &inserted, out);
    }
}

static void assemble(const ClassFile *class_file, const PoolBuilder *pool, const Buffer *methods,
                     Buffer *out) {
    const uint8_t *bytes = class_file->bytes;
    buffer_clear(out);
    buffer_append(out, bytes, POOL_COUNT_OFFSET);
    buffer_u16(out, pool->next_index);
    buffer_append(out, bytes + POOL_OFFSET, class_file->pool_end - POOL_OFFSET);
    buffer_append(out, pool->added.bytes, pool->added.length);
    buffer_append(out, bytes + class_file->pool_end, class_file->methods_start - class_file->pool_end);
    buffer_append(out, methods->bytes, methods->length);
    buffer_append(out, bytes + class_file->methods_end, class_file->size - class_file->methods_end);
}

static const char *rewrite_methods(const ClassFile *class_file, MethodRewrite *methods, Buffer *out) {
    PoolBuilder pool;
    pool_builder_init(&pool, class_file);
    Buffer written = {0};
    for (uint32_t i = 0; i < class_file->method_count && !pool_builder_overflowed(&pool); i++) {
        MethodContext context = {.class_file = class_file, .method = &class_file->methods[i], .pool = &pool};
        rewrite_method(&context, &methods[i], &written);
        if (!methods[i].changed)
            buffer_append(&written, context.method->whole.at, context.method->whole.left);
    }
    assemble(class_file, &pool, &written, out);
    const char *problem = NULL;
    if (pool_builder_overflowed(&pool))
        problem = POOL_IS_FULL;
    else if (pool_builder_failed(&pool) || written.failed || out->failed)
        problem = "out of memory";
    buffer_release(&written);
    pool_builder_release(&pool);
    return problem;
}

const char *rewrite_class(const ClassFile *class_file, MethodRewrite *methods, Buffer *out) {
    const char *problem = rewrite_methods(class_file, methods, out);
    if (problem != POOL_IS_FULL)
        return problem;
    for (uint32_t i = 0; i < class_file->method_count; i++)
        methods[i].left_out = all_observers(&methods[i]);
    return rewrite_methods(class_file, methods, out);
}
