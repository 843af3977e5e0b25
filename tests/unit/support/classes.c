#include "support/classes.h"

#include <criterion/criterion.h>

enum { THIS_CLASS = 2, SUPER_CLASS = 4, CODE_NAME = 12, FRAMES_NAME = 13, FIRST_FREE = 14 };

static void utf8(Buffer *out, const char *text) {
    buffer_u8(out, CONSTANT_UTF8);
    buffer_u16(out, (uint32_t)strlen(text));
    buffer_append_text(out, text_of(text));
}

static void reference(Buffer *out, uint8_t tag, uint16_t first, uint16_t second) {
    buffer_u8(out, tag);
    buffer_u16(out, first);
    if (second)
        buffer_u16(out, second);
}

static void write_pool(Buffer *out, const SampleMethod *methods, uint16_t count) {
    buffer_u16(out, FIRST_FREE + 2U * count);
    utf8(out, "app/Sample");
    reference(out, CONSTANT_CLASS, 1, 0);
    utf8(out, "java/lang/Object");
    reference(out, CONSTANT_CLASS, 3, 0);
    utf8(out, "other");
    utf8(out, "()V");
    reference(out, CONSTANT_NAME_AND_TYPE, 5, 6);
    reference(out, CONSTANT_METHODREF, THIS_CLASS, 7);
    utf8(out, "<init>");
    reference(out, CONSTANT_NAME_AND_TYPE, 9, 6);
    reference(out, CONSTANT_METHODREF, SUPER_CLASS, 10);
    utf8(out, "Code");
    utf8(out, "StackMapTable");
    for (uint16_t i = 0; i < count; i++) {
        utf8(out, methods[i].name);
        utf8(out, methods[i].descriptor);
    }
}

static void write_code(Buffer *out, const SampleMethod *method) {
    size_t frames_size = method->frame_count ? 8 + method->frames.length : 0;
    buffer_u16(out, CODE_NAME);
    buffer_u32(out, (uint32_t)(12 + method->code.length + method->handlers.length + frames_size));
    buffer_u16(out, 4);
    buffer_u16(out, 4);
    buffer_u32(out, (uint32_t)method->code.length);
    buffer_append_text(out, method->code);
    buffer_u16(out, (uint32_t)method->handlers.length / 8);
    buffer_append_text(out, method->handlers);
    buffer_u16(out, method->frame_count > 0);
    if (method->frame_count) {
        buffer_u16(out, FRAMES_NAME);
        buffer_u32(out, 2 + (uint32_t)method->frames.length);
        buffer_u16(out, method->frame_count);
        buffer_append_text(out, method->frames);
    }
}

SampleClass sample_class(uint16_t version, const SampleMethod *methods, uint16_t count) {
    SampleClass sample = {0};
    Buffer *out = &sample.bytes;
    buffer_u32(out, 0xcafebabe);
    buffer_u32(out, version);
    write_pool(out, methods, count);
    buffer_u16(out, ACC_PUBLIC);
    buffer_u16(out, THIS_CLASS);
    buffer_u16(out, SUPER_CLASS);
    buffer_u32(out, 0); /* interfaces and fields */
    buffer_u16(out, count);
    for (uint32_t i = 0; i < count; i++) {
        buffer_u16(out, methods[i].access);
        buffer_u16(out, FIRST_FREE + 2 * i);
        buffer_u16(out, FIRST_FREE + 2 * i + 1);
        buffer_u16(out, methods[i].code.length > 0);
        if (methods[i].code.length > 0)
            write_code(out, &methods[i]);
    }
    buffer_u16(out, 0);
    Error error;
    cr_assert(classfile_parse(&sample.parsed, out->bytes, out->length, &error), "%s", error.message);
    return sample;
}

void sample_class_release(SampleClass *sample) {
    classfile_release(&sample->parsed);
    buffer_release(&sample->bytes);
}
