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

static void observe_method(uint16_t version, SampleMethod method, MethodRewrite wanted) {
    original = sample_class(version, &method, 1);
    rewrite = wanted;
    cr_assert_null(rewrite_class(&original.parsed, &rewrite, &result.bytes));
    Error error;
    cr_assert(classfile_parse(&result.parsed, result.bytes.bytes, result.bytes.length, &error));
    cr_assert(method_code(&result.parsed, &result.parsed.methods[0], &code));
}

static void rewrite_method(uint16_t version, SampleMethod method) {
    observe_method(version, method, (MethodRewrite){.probe = {.kind = PROBE_CALL, .id = 1}});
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
    cr_expect_eq(code.length, 7 + 5);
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

/* For the jump at offset 1 to offset 5. */
static void mark_every_site(CodeEdit *edit, const Probe *probe, void *data) {
    (void)probe, (void)data;
    insert_at_returns(edit);
    emit(edit, 101);
    insert_before(edit, 5);
    emit(edit, 102);
    insert_on_jump(edit, 1, 5);
    emit(edit, 103);
    insert_after(edit, 1);
    emit(edit, 104);
    insert_at_entry(edit);
    emit(edit, 105);
    insert_on_jump(edit, 1, 5);
    emit(edit, 106);
}

#define SKIP_A_NOP BYTES(OP_ICONST_0, OP_IFEQ, 0, 4, OP_NOP, OP_RETURN)

Test(class_rewriter, insertions_go_to_their_sites_in_a_method_with_no_probe) {
    observe_method(52, (SampleMethod){"run", "()V", .code = SKIP_A_NOP, .frames = BYTES(5), .frame_count = 1},
                   (MethodRewrite){.observers = &(Observer){mark_every_site, NULL}, .observer_count = 1});
    Text expected =
        BYTES(105, OP_ICONST_0, OP_IFEQ, 0, 8, 104, OP_NOP, OP_GOTO, 0, 5, 103, 106, 102, 101, OP_RETURN);
    cr_assert_eq(code.length, expected.length);
    cr_expect_arr_eq(code.bytecode, expected.chars, expected.length);
    Cursor frames;
    cr_assert(attributes_find(&result.parsed, code.attributes, "StackMapTable", &frames));
    cr_expect_eq(cursor_u16(&frames), 2, "the landing has a copy of the target's frame");
}

static void pad_the_nop(CodeEdit *edit, const Probe *probe, void *size) {
    (void)probe;
    insert_before(edit, 4);
    for (uint32_t i = 0; i < *(uint32_t *)size; i++)
        emit(edit, OP_NOP);
}

Test(class_rewriter, without_frames_a_long_conditional_jump_is_negated) {
    observe_method(
        49, (SampleMethod){"run", "()V", .code = SKIP_A_NOP},
        (MethodRewrite){.observers = &(Observer){pad_the_nop, &(uint32_t){0x9000}}, .observer_count = 1});
    cr_expect_arr_eq(code.bytecode, BYTES(OP_ICONST_0, OP_IFEQ + 1, 0, 8, OP_GOTO_W, 0, 0, 0x90, 6).chars, 9);
}

Test(class_rewriter, where_room_is_short_the_last_observer_goes_first) {
    Observer observers[] = {{pad_the_nop, &(uint32_t){30000}}, {pad_the_nop, &(uint32_t){40000}}};
    observe_method(49, (SampleMethod){"run", "()V", .code = SKIP_A_NOP},
                   (MethodRewrite){{.kind = PROBE_CALL, .id = 1}, observers, .observer_count = 2});
    cr_expect_null(rewrite.problem);
    cr_expect_eq(rewrite.left_out, 2);
    cr_expect_eq(code.length, 7 + 30000 + 6);
}
