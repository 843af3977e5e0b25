#include "flow/implied.h"
#include "flow/matching.h"
#include "support/classes.h"

#include <criterion/criterion.h>

#define CALL OP_INVOKESTATIC, 0, SAMPLE_CALL
#define IF_ZERO(distance) OP_ILOAD_0, OP_IFEQ, 0, distance
#define IF_NOT_ZERO(distance) OP_ILOAD_0, OP_IFEQ + 1, 0, distance
#define GIVE(digit) OP_ICONST_0 + (digit), OP_IRETURN
#define U32(value) 0, 0, 0, value

static SampleClass old, today;
static Flow flow;

static void release(void) {
    flow_release(&flow);
    sample_class_release(&old);
    sample_class_release(&today);
}

TestSuite(flow, .fini = release);

static SampleClass class_of(Text code, Text handlers) {
    return sample_class(49, &(SampleMethod){"run", "(I)I", ACC_STATIC, .code = code, .handlers = handlers},
                        1);
}

static const char *analyse(Text code, Text handlers) {
    release();
    old = class_of(code, handlers);
    Constants constants;
    cr_assert(constants_init(&constants, &old.parsed));
    const char *problem = flow_analyse(&flow, &constants, &old.parsed.methods[0]);
    constants_release(&constants);
    return problem;
}

/* The changed branches as bits, or -1 for all. */
static int changed_by(Text code, Text handlers, bool *unmatched) {
    sample_class_release(&today);
    today = class_of(code, handlers);
    bool changed[8] = {false};
    if (!blocks_find_changed(&flow.blocks, &today.parsed, &today.parsed.methods[0], changed, unmatched))
        return -1;
    int bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= changed[i] << i;
    return bits;
}

static const Text NONE = {"", 0};

/* Branch 1 is taken for zero, and branch 2 otherwise. */
#define TWO_WAYS BYTES(IF_ZERO(5), GIVE(1), GIVE(2))

Test(flow, an_edit_belongs_to_the_branch_that_leads_there) {
    cr_assert_null(analyse(TWO_WAYS, NONE));
    cr_expect_eq(changed_by(TWO_WAYS, NONE, NULL), 0);
    cr_expect_eq(changed_by(BYTES(IF_ZERO(5), GIVE(1), GIVE(3)), NONE, NULL), 1 << 1);
    cr_expect_eq(changed_by(BYTES(IF_ZERO(5), GIVE(2), GIVE(1)), NONE, NULL), 1 << 1 | 1 << 2);
    cr_expect_eq(changed_by(BYTES(OP_NOP, IF_ZERO(5), GIVE(1), GIVE(2)), NONE, NULL), -1);
    bool unmatched[8] = {false};
    cr_expect_eq(changed_by(BYTES(IF_ZERO(5), GIVE(3), GIVE(2)), NONE, unmatched), 1 << 2);
    cr_expect_arr_eq(unmatched, ((bool[8]){[4] = true, [5] = true}), sizeof unmatched);
}

Test(flow, a_negated_jump_and_a_goto_change_nothing) {
    cr_assert_null(analyse(TWO_WAYS, NONE));
    cr_expect_eq(changed_by(BYTES(IF_NOT_ZERO(6), OP_GOTO, 0, 5, GIVE(1), GIVE(2)), NONE, NULL), 0);
    cr_expect_eq(changed_by(BYTES(IF_NOT_ZERO(5), GIVE(1), GIVE(2)), NONE, NULL), 1 << 1 | 1 << 2);
}

Test(flow, an_edit_after_a_join_belongs_to_both_ways) {
    cr_assert_null(analyse(BYTES(IF_ZERO(6), CALL, GIVE(1)), NONE));
    cr_expect_eq(changed_by(BYTES(IF_ZERO(6), CALL, GIVE(2)), NONE, NULL), 1 << 1 | 1 << 2);
    cr_expect_eq(changed_by(BYTES(IF_ZERO(9), CALL, OP_GOTO, 0, 4, OP_NOP, GIVE(1)), NONE, NULL), 1 << 1,
                 "a new else");
}

Test(flow, a_block_that_now_stands_for_two_is_trusted_for_one) {
    cr_assert_null(analyse(BYTES(IF_ZERO(6), CALL, IF_ZERO(5), GIVE(1), GIVE(2)), NONE));
    Text twice = BYTES(IF_ZERO(14), CALL, IF_ZERO(5), GIVE(3), GIVE(2), IF_ZERO(5), GIVE(1), GIVE(2));
    cr_expect_eq(changed_by(twice, NONE, NULL), 1 << 2);
}

#define SWITCH_ON(key)                                                                                       \
    BYTES(OP_ILOAD_0, OP_LOOKUPSWITCH, 0, 0, U32(19), U32(1), U32(key), U32(21), GIVE(0), GIVE(1))

Test(flow, a_switch_is_known_by_its_keys) {
    cr_assert_null(analyse(SWITCH_ON(7), NONE));
    cr_expect_eq(changed_by(SWITCH_ON(8), NONE, NULL), -1);
    Text table =
        BYTES(OP_ILOAD_0, OP_TABLESWITCH, 0, 0, U32(23), U32(6), U32(7), U32(23), U32(25), GIVE(0), GIVE(2));
    cr_expect_eq(changed_by(table, NONE, NULL), 1 << 2);
}

Test(flow, handlers_are_part_of_the_blocks_that_they_cover) {
    Text code = BYTES(CALL, GIVE(0), OP_POP, GIVE(1)), any = BYTES(0, 0, 0, 3, 0, 5, 0, 0);
    cr_assert_null(analyse(code, any));
    cr_expect_eq(changed_by(BYTES(CALL, GIVE(0), OP_POP, GIVE(2)), any, NULL), 1 << 1);
    cr_expect_eq(changed_by(code, BYTES(0, 0, 0, 3, 0, 5, 0, 2), NULL), -1);
    cr_expect_eq(changed_by(code, NONE, NULL), -1);
}

Test(flow, a_handler_without_a_probe_counts_for_what_it_covers) {
    Text any = BYTES(0, 0, 0, 3, 0, 5, 0, 0);
    cr_assert_null(analyse(BYTES(CALL, GIVE(0), OP_ASTORE_3, OP_ALOAD_0, OP_MONITOREXIT, GIVE(1)), any));
    cr_expect_eq(flow.blocks.branch_count, 1);
    cr_expect_eq(
        changed_by(BYTES(CALL, GIVE(0), OP_ASTORE_3, OP_ALOAD_0, OP_MONITOREXIT, GIVE(2)), any, NULL), -1);
}

Test(flow, code_that_it_cannot_follow_is_refused) {
    cr_expect_str_eq(analyse(BYTES(OP_JSR, 0, 3, OP_RET, 0), NONE), "it has a subroutine");
    cr_expect_str_eq(analyse(BYTES(OP_GOTO, 0, 0), NONE), "a jump leads to no instruction");
    cr_expect_str_eq(analyse(BYTES(IF_ZERO(1), GIVE(0)), NONE), "a jump leads to no instruction");
    cr_expect_str_eq(analyse(BYTES(OP_NOP), NONE), "a jump leads to no instruction");
}

static int implied_in(Text code) {
    cr_assert_null(analyse(code, NONE));
    Implication *implications = flow_find_implied(&flow, &old.parsed, &old.parsed.methods[0]);
    int bits = 0;
    for (uint32_t i = 0; i < flow.blocks.branch_count; i++)
        bits |= implications[i].is_implied << i;
    free(implications);
    return bits;
}

Test(flow, only_a_block_that_cannot_throw_spares_the_probe_before_it) {
    cr_expect_eq(implied_in(BYTES(IF_ZERO(9), IF_ZERO(5), GIVE(1), GIVE(2))), 1 << ENTRY_BRANCH | 1 << 2);
    cr_expect_eq(implied_in(BYTES(IF_ZERO(12), CALL, IF_ZERO(5), GIVE(1), GIVE(2))), 1 << ENTRY_BRANCH);
    cr_expect_eq(implied_in(BYTES(OP_ILOAD_0, OP_IFEQ, 0xff, 0xff, GIVE(1))), 0,
                 "a loop's head has two ways in");
}

Test(flow, blocks_are_read_as_written_and_no_shorter_record_is) {
    cr_assert_null(analyse(SWITCH_ON(7), NONE));
    Buffer encoded = {0}, again = {0};
    code_blocks_encode(&encoded, &flow.blocks);
    for (size_t length = 0; length <= encoded.length; length++) {
        CodeBlocks decoded;
        cr_assert_eq(code_blocks_decode(cursor_over(encoded.bytes, length), &decoded),
                     length == encoded.length);
        if (length == encoded.length)
            code_blocks_encode(&again, &decoded);
        code_blocks_release(&decoded);
    }
    cr_expect(text_equal(buffer_as_text(&encoded), buffer_as_text(&again)));
    buffer_release(&encoded);
    buffer_release(&again);
}
