#include "classfile/instructions.h"
#include "rewrite/class_rewriter.h"
#include "support/classes.h"

#include <criterion/criterion.h>

#define CALL OP_INVOKESTATIC, 0, SAMPLE_CALL
#define SUPER_CALL OP_ALOAD_0, OP_INVOKESPECIAL, 0, SAMPLE_SUPER_INIT

/* Of a probe in a method with four locals. */
enum { PROLOGUE = 14, RESTORE = 7 };

static SampleClass original, result;
static MethodRewrite rewrite;
static Code code;

static void release(void) {
    sample_class_release(&original);
    sample_class_release(&result);
}

TestSuite(class_rewriter, .fini = release);

static void rewrite_method(uint16_t version, SampleMethod method) {
    original = sample_class(version, &method, 1);
    rewrite = (MethodRewrite){.probe = {.kind = PROBE_CALL, .id = 1}};
    cr_assert_null(rewrite_class(&original.parsed, &rewrite, &result.bytes));
    Error error;
    cr_assert(classfile_parse(&result.parsed, result.bytes.bytes, result.bytes.length, &error));
    cr_assert(method_code(&result.parsed, &result.parsed.methods[0], &code));
}

static void expect_handler(int start, int end, int handler) {
    int actual[4];
    for (int i = 0; i < 4; i++)
        actual[i] = cursor_u16(&code.handlers);
    cr_expect(actual[0] == start && actual[1] == end && actual[2] == handler, "%d to %d, at %d", actual[0],
              actual[1], actual[2]);
}

Test(class_rewriter, a_method_that_calls_nothing_gets_only_an_entry_probe) {
    rewrite_method(52, (SampleMethod){"<init>", "()V", .code = BYTES(SUPER_CALL, OP_RETURN)});
    cr_expect_eq(code.length, 6 + 5);
    cr_expect_eq(code.handler_count, 0);
    cr_expect_eq(code.max_locals, 4);
}

Test(class_rewriter, a_loop_does_not_run_the_prologue_again) {
    rewrite_method(49, (SampleMethod){"run", "()V", .code = BYTES(CALL, OP_GOTO, 0xff, 0xfd)});
    cr_expect_arr_eq(code.bytecode + PROLOGUE, BYTES(CALL, OP_GOTO, 0xff, 0xfd).chars, 6);
    expect_handler(PROLOGUE, PROLOGUE + 6, PROLOGUE + 6);
}

Test(class_rewriter, a_switch_is_padded_again_and_lands_before_the_exit_probe) {
    rewrite_method(49, (SampleMethod){"run", "()V",
                                      .code = BYTES(CALL, OP_ICONST_0, OP_LOOKUPSWITCH, 0, 0, 0, 0, 0, 0, 12,
                                                    0, 0, 0, 0, OP_RETURN)});
    cr_expect_arr_eq(code.bytecode + PROLOGUE + 4,
                     BYTES(OP_LOOKUPSWITCH, 0, 0, 0, 0, 10, 0, 0, 0, 0, OP_ALOAD).chars, 11);
}

Test(class_rewriter, no_handler_spans_the_super_call) {
    rewrite_method(52, (SampleMethod){"<init>", "()V", .code = BYTES(CALL, SUPER_CALL, OP_RETURN)});
    int end = PROLOGUE + 8 + RESTORE;
    cr_assert_eq(code.handler_count, 2);
    expect_handler(PROLOGUE, PROLOGUE + 4, end + RESTORE + 1);
    expect_handler(PROLOGUE + 7, end, end);
}

Test(class_rewriter, each_of_several_super_calls_is_left_uncovered) {
    rewrite_method(52, (SampleMethod){"<init>", "()V",
                                      .code = BYTES(OP_ICONST_0, OP_IFEQ, 0, 8, SUPER_CALL, OP_RETURN, CALL,
                                                    SUPER_CALL, OP_RETURN),
                                      .frames = BYTES(9), .frame_count = 1});
    cr_expect_eq(code.handler_count, 4);
}

Test(class_rewriter, the_old_verifier_needs_no_frames_and_no_split) {
    rewrite_method(49, (SampleMethod){"<init>", "()V", .code = BYTES(CALL, SUPER_CALL, OP_RETURN)});
    cr_expect_eq(code.handler_count, 1);
    cr_expect_eq(code.attributes.left, 0);
}

Test(class_rewriter, a_handler_that_covers_itself_does_not_cover_the_probe) {
    rewrite_method(49, (SampleMethod){"run", "()V", .code = BYTES(CALL, OP_ASTORE_0 + 1, OP_RETURN),
                                      .handlers = BYTES(0, 0, 0, 4, 0, 3, 0, 0)});
    int prologue = PROLOGUE + 7;
    expect_handler(prologue, prologue + 4, prologue + 3);
    cr_expect_eq(code.bytecode[prologue + 4], OP_ALOAD);
}

Test(class_rewriter, a_method_with_an_unknown_instruction_stays_as_it_is) {
    rewrite_method(99, (SampleMethod){"run", "()V", .code = BYTES(CALL, 0xe0, OP_RETURN)});
    cr_expect_str_eq(rewrite.problem, "unknown or truncated instruction");
    cr_expect(!rewrite.entry_probed && code.length == 5);
}

Test(class_rewriter, a_method_with_an_unknown_frame_stays_as_it_is) {
    rewrite_method(99, (SampleMethod){"run", "()V", .code = BYTES(CALL, OP_RETURN),
                                      .frames = BYTES(200, 0, 0), .frame_count = 1});
    cr_expect_str_eq(rewrite.problem, "malformed stack map");
    cr_expect(!rewrite.entry_probed && code.length == 4);
}
