#include "classfile/instructions.h"
#include "support/classes.h"

#include <criterion/criterion.h>

Test(classfile, gives_names_members_and_code) {
    SampleMethod method = {"run", "(J)V", ACC_STATIC,
                           .code = BYTES(OP_INVOKESTATIC, 0, SAMPLE_CALL, OP_RETURN)};
    SampleClass sample = sample_class(52, &method, 1);
    cr_expect(text_is(sample.parsed.name, "app/Sample") &&
              text_is(sample.parsed.super_name, "java/lang/Object"));
    Code code;
    Instruction call;
    cr_assert(method_code(&sample.parsed,
                          classfile_find_method(&sample.parsed, text_of("run"), text_of("(J)V")), &code));
    cr_assert(instruction_at(&code, 0, &call));
    MemberRef callee = pool_member(&sample.parsed, instruction_constant(&call));
    cr_expect(text_is(callee.owner, "app/Sample") && text_is(callee.name, "other"));
    cr_expect_eq(pool_utf8(&sample.parsed, SAMPLE_CALL).length, 0);
    cr_expect_eq(pool_member(&sample.parsed, 60000).name.length, 0);
    sample_class_release(&sample);
}

Test(classfile, refuses_a_file_cut_at_any_byte) {
    SampleClass sample = sample_class(52, &(SampleMethod){"run", "()V", .code = BYTES(OP_RETURN)}, 1);
    for (size_t size = 0; size < sample.bytes.length; size++) {
        ClassFile cut;
        Error error;
        cr_expect_not(classfile_parse(&cut, sample.bytes.bytes, size, &error), "at %zu", size);
        classfile_release(&cut);
    }
    sample_class_release(&sample);
}

/* Constants appended to such a pool would all be numbered one too low. */
Test(classfile, refuses_a_wide_constant_in_the_pools_last_slot) {
    enum { COUNT_AT = 9 };
    uint8_t bytes[] = "\xca\xfe\xba\xbe\0\0\0\x34\0\5"
                      "\1\0\1A"            /* 1: the name */
                      "\7\0\1"             /* 2: the class */
                      "\5\0\0\0\0\0\0\0\0" /* 3 and 4: a long */
                      "\0\0\0\2\0\0\0\0\0\0\0\0\0\0";
    ClassFile parsed;
    Error error;
    cr_expect(classfile_parse(&parsed, bytes, sizeof bytes - 1, &error));
    classfile_release(&parsed);
    bytes[COUNT_AT]--;
    cr_assert_not(classfile_parse(&parsed, bytes, sizeof bytes - 1, &error));
    cr_expect_str_eq(error.message, "the last constant has no room for its second slot");
    classfile_release(&parsed);
}

static uint32_t length_at(Text bytes, uint32_t offset) {
    Instruction instruction;
    Code code = {.bytecode = (const uint8_t *)bytes.chars, .length = (uint32_t)bytes.length};
    return instruction_at(&code, offset, &instruction) ? instruction.length : 0;
}

Test(instructions, have_their_lengths) {
    cr_expect_eq(length_at(BYTES(OP_WIDE, OP_IINC, 1, 0, 0, 1), 0), 6);
    cr_expect_eq(length_at(BYTES(OP_WIDE, OP_ILOAD, 1, 0), 0), 4);
    cr_expect_eq(length_at(BYTES(OP_NOP, OP_LOOKUPSWITCH, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 1), 11);
    cr_expect_eq(length_at(BYTES(OP_SIPUSH, 1), 0), 0);
    cr_expect_eq(length_at(BYTES(OP_JSR_W + 1), 0), 0);
    cr_expect_eq(length_at(BYTES(OP_TABLESWITCH, 0, 0, 0, 0, 0, 0, 0, 128, 0, 0, 0, 127, 255, 255, 255), 0),
                 0);
}
