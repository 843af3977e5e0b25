#include "rewrite/class_rewriter.h"

enum { POOL_COUNT_OFFSET = 8, POOL_OFFSET = 10, MEMBER_HEADER_SIZE = 8 };

static const char *write_probed_method(const MethodContext *context, const Probe *probe, Buffer *out) {
    CodeEdit edit;
    probe_build_edit(context, probe, &edit);
    buffer_append(out, context->method->whole.at, MEMBER_HEADER_SIZE);
    Attributes attributes = context->method->attributes;
    Attribute attribute;
    while (attributes_next(context->class_file, &attributes, &attribute)) {
        if (!text_is(attribute.name, "Code")) {
            buffer_append(out, attribute.whole.at, attribute.whole.left);
            continue;
        }
        buffer_u16(out, attribute.name_index);
        size_t length_field = out->length;
        buffer_u32(out, 0);
        const char *problem = code_edit_apply(context, &edit, out);
        if (problem)
            return problem;
        buffer_patch_u32(out, length_field, (uint32_t)(out->length - length_field - 4));
    }
    return NULL;
}

static bool try_probes(MethodContext *context, MethodRewrite *rewrite, Buffer *out) {
    if (!method_code(context->class_file, context->method, &context->code)) {
        rewrite->problem = "malformed code";
        return false;
    }
    size_t start = out->length;
    rewrite->problem = write_probed_method(context, &rewrite->probe, out);
    if (rewrite->problem && rewrite->probe.kind == PROBE_CALL) {
        out->length = start;
        Probe smallest = {.kind = PROBE_ENTRY_ONLY, .id = rewrite->probe.id};
        rewrite->entry_probed = !write_probed_method(context, &smallest, out);
    }
    if (!rewrite->problem || rewrite->entry_probed)
        return true;
    out->length = start;
    return false;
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

const char *rewrite_class(const ClassFile *class_file, MethodRewrite *methods, Buffer *out) {
    PoolBuilder pool;
    pool_builder_init(&pool, class_file);
    Buffer written = {0};
    for (uint32_t i = 0; i < class_file->method_count && !pool_builder_overflowed(&pool); i++) {
        MethodContext context = {.class_file = class_file, .method = &class_file->methods[i], .pool = &pool};
        if (methods[i].probe.kind == PROBE_NONE || !try_probes(&context, &methods[i], &written))
            buffer_append(&written, context.method->whole.at, context.method->whole.left);
    }
    assemble(class_file, &pool, &written, out);
    const char *problem = NULL;
    if (pool_builder_overflowed(&pool))
        problem = "the constant pool would pass 65,535 entries";
    else if (pool_builder_failed(&pool) || written.failed || out->failed)
        problem = "out of memory";
    buffer_release(&written);
    pool_builder_release(&pool);
    return problem;
}
