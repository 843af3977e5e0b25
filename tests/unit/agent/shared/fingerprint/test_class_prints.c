#include "classfile/instructions.h"
#include "classfile/names.h"
#include "fingerprint/class_prints.h"
#include "format/fingerprint_records.h"
#include "select/graph/linker.h"

#include <criterion/criterion.h>

typedef struct {
    uint32_t padding; /* unused constants in front of the one that the method loads */
    uint32_t value;
    bool jumps_to_second_load;
} Shape;

enum { NAME = 1, THIS_CLASS, METHOD_NAME, DESCRIPTOR, CODE, FIRST_FREE };

static void write_utf8(Buffer *out, const char *text) {
    buffer_u8(out, CONSTANT_UTF8);
    buffer_u16(out, (uint32_t)strlen(text));
    buffer_append_text(out, text_of(text));
}

static void write_pool(Buffer *out, Shape shape) {
    buffer_u16(out, FIRST_FREE + shape.padding + 1);
    write_utf8(out, "a/Cart");
    buffer_u8(out, CONSTANT_CLASS);
    buffer_u16(out, NAME);
    write_utf8(out, "total");
    write_utf8(out, "()I");
    write_utf8(out, "Code");
    for (uint32_t i = 0; i <= shape.padding; i++) {
        buffer_u8(out, CONSTANT_INTEGER);
        buffer_u32(out, i == shape.padding ? shape.value : 0);
    }
}

/* goto; load; load; ireturn */
static void write_bytecode(Buffer *out, Shape shape) {
    uint32_t constant = FIRST_FREE + shape.padding, width = constant > UINT8_MAX ? 3 : 2;
    buffer_u32(out, 3 + 2 * width + 1);
    buffer_u8(out, OP_GOTO);
    buffer_u16(out, 3 + (shape.jumps_to_second_load ? 1 : 2) * width);
    for (int i = 0; i < 2; i++) {
        buffer_u8(out, width == 3 ? OP_LDC_W : OP_LDC);
        (width == 3 ? buffer_u16 : buffer_u8)(out, constant);
    }
    buffer_u8(out, OP_IRETURN);
}

static Buffer class_of_shape(Shape shape) {
    Buffer out = {0};
    buffer_u32(&out, 0xcafebabe);
    buffer_u32(&out, 52);
    write_pool(&out, shape);
    const uint32_t header[] = {ACC_PUBLIC, THIS_CLASS,  0,          0, 0,   1,
                               ACC_STATIC, METHOD_NAME, DESCRIPTOR, 1, CODE};
    for (size_t i = 0; i < sizeof header / sizeof *header; i++)
        buffer_u16(&out, header[i]);
    size_t length_at = out.length;
    buffer_u64(&out, 0); /* the length, then the sizes of the stack and the locals */
    write_bytecode(&out, shape);
    buffer_u32(&out, 0); /* no handlers and no attributes */
    buffer_patch_u32(&out, length_at, (uint32_t)(out.length - length_at - 4));
    buffer_u16(&out, 0);
    return out;
}

static uint64_t body_of(Shape shape) {
    Buffer bytes = class_of_shape(shape), prints = {0};
    ClassFile class_file;
    Error error;
    cr_assert(classfile_parse(&class_file, bytes.bytes, bytes.length, &error), "%s", error.message);
    write_class_prints(&prints, &class_file);
    Cursor in = cursor_over(prints.bytes, prints.length);
    Fingerprint type, header, method;
    cr_assert(fingerprints_next(&in, &type) && fingerprints_next(&in, &header) &&
              fingerprints_next(&in, &method));
    cr_assert_eq(header.kind, PRINT_HEADER);
    cr_assert(text_is(type.name, "a.Cart") && text_is(method.name, "total") && method.contents != 0);
    classfile_release(&class_file);
    buffer_release(&prints);
    buffer_release(&bytes);
    return method.contents;
}

Test(class_prints, a_constant_counts_by_its_value_even_where_its_place_widens_the_code) {
    cr_expect_eq(body_of((Shape){.padding = 0, .value = 7}), body_of((Shape){.padding = 300, .value = 7}));
    cr_expect_neq(body_of((Shape){.value = 7}), body_of((Shape){.value = 8}));
}

Test(class_prints, the_target_of_a_jump_counts) {
    cr_expect_neq(body_of((Shape){.jumps_to_second_load = true}),
                  body_of((Shape){.jumps_to_second_load = false}));
}

/* Stored recordings depend on it: a new value needs a new FINGERPRINT_SCHEME. */
Test(class_prints, the_scheme_is_stable) {
    cr_expect_eq(body_of((Shape){.value = 7}), 0x843d06534a769920U);
}

static bool digest_damaged(const Buffer *bytes) {
    ClassFile class_file;
    Error error;
    bool parsed = classfile_parse(&class_file, bytes->bytes, bytes->length, &error) &&
                  classfile_label_lambdas(&class_file);
    if (parsed) {
        Buffer record = {0};
        ClassGraph graph = {0};
        FingerprintsRecord decoded;
        write_fingerprints_open(&record, FINGERPRINT_SCHEME, text_of("/classes"), 1);
        write_class_prints(&record, &class_file);
        cr_expect(read_fingerprints(cursor_over(record.bytes + 5, record.length - 5), &decoded));
        cr_expect_not(read_fingerprints(cursor_over(record.bytes + 5, record.length - 6), &decoded));
        graph_declare(&graph, &class_file, LOCATION_PRODUCTION);
        graph_link(&graph, &class_file);
        graph_release(&graph);
        buffer_release(&record);
    }
    classfile_release(&class_file);
    return parsed;
}

Test(class_prints, any_class_that_parses_gives_a_readable_record) {
    Buffer bytes = class_of_shape((Shape){0});
    size_t parsed = 0;
    for (size_t at = 0; at < bytes.length; at++) {
        for (int step = 0; step < 256; step++) {
            bytes.bytes[at]++;
            parsed += digest_damaged(&bytes);
        }
    }
    cr_expect_gt(parsed, 1000);
    buffer_release(&bytes);
}
