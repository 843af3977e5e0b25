#include "rewrite/code_edit.h"

#include "classfile/instructions.h"

#include <assert.h>

void code_edit_release(CodeEdit *edit) {
    buffer_release(&edit->insertions);
    buffer_release(&edit->code);
}

static void start_insertion(CodeEdit *edit, InsertionSite site, uint32_t offset, uint32_t jump) {
    assert(offset < edit->context.code.length && jump < edit->context.code.length);
    Insertion insertion = {site, offset, jump, .start = (uint32_t)edit->code.length};
    buffer_append(&edit->insertions, &insertion, sizeof insertion);
}

void insert_at_entry(CodeEdit *edit) {
    start_insertion(edit, SITE_ENTRY, 0, 0);
}

void insert_at_returns(CodeEdit *edit) {
    start_insertion(edit, SITE_RETURN, 0, 0);
}

void insert_at_throw(CodeEdit *edit) {
    assert(edit->unguarded_code == 0);
    edit->unguarded_code = (uint32_t)edit->code.length;
    edit->unguarded_locals = edit->local_count;
    start_insertion(edit, SITE_THROW, 0, 0);
}

void insert_before(CodeEdit *edit, uint32_t offset) {
    start_insertion(edit, SITE_BEFORE, offset, 0);
}

void insert_after(CodeEdit *edit, uint32_t offset) {
    start_insertion(edit, SITE_AFTER, offset, 0);
}

void insert_on_jump(CodeEdit *edit, uint32_t jump, uint32_t target) {
    start_insertion(edit, SITE_JUMP, target, jump);
}

/* Compilers let some handlers cover their own first instruction, a store. The JIT gives up on a method if
 * anything there can throw. */
void insert_in_handler(CodeEdit *edit, uint32_t handler) {
    assert(!handler_only_unlocks(&edit->context.code, handler));
    Instruction first;
    if (instruction_at(&edit->context.code, handler, &first) && instruction_local(&first).opcode == OP_ASTORE)
        insert_after(edit, handler);
    else
        insert_before(edit, handler);
}

uint32_t code_edit_add_local(CodeEdit *edit, FrameItem type) {
    assert(edit->local_count < MOST_ADDED_LOCALS);
    edit->locals[edit->local_count] = type;
    return edit->context.code.max_locals + edit->local_count++;
}

void code_edit_need_stack(CodeEdit *edit, uint32_t slots) {
    if (slots > edit->extra_stack)
        edit->extra_stack = slots;
}
