#include "rewrite/probes.h"

#include "classfile/names.h"
#include "rewrite/calls.h"

#include <assert.h>

#define OBJECT "Ljava/lang/Object;"

static uint32_t add_object_local(CodeEdit *edit, const char *type) {
    return code_edit_add_local(edit,
                               (FrameItem){ITEM_OBJECT, pool_add_class(edit->context.pool, text_of(type))});
}

/* A plain store and no call, so it cannot overflow the stack. */
static void emit_set_node(CodeEdit *edit, uint32_t state, uint32_t node) {
    emit_local(edit, OP_ALOAD, state);
    emit_local(edit, OP_ILOAD, node);
    emit_member(edit, OP_PUTFIELD, PROBE_CLASS, "node", "I");
}

static bool is_first_entry_for(const Code *code, uint32_t target, uint32_t index) {
    Cursor earlier = code->handlers;
    for (uint32_t i = 0; i < index; i++)
        if (handlers_next(&earlier).target == target)
            return false;
    return true;
}

/* A constructor whose super(...) throws cannot restore its caller's node, so the caller does. */
static void insert_resumptions(CodeEdit *edit, uint32_t state, uint32_t own, bool after_calls) {
    const Code *code = &edit->context.code;
    Cursor handlers = code->handlers;
    for (uint32_t i = 0; i < code->handler_count; i++) {
        uint32_t target = handlers_next(&handlers).target;
        if (target < code->length && !handler_only_unlocks(code, target) &&
            is_first_entry_for(code, target, i)) {
            insert_in_handler(edit, target);
            emit_set_node(edit, state, own);
        }
    }
    Instruction instruction;
    for (uint32_t at = 0; after_calls && instruction_at(code, at, &instruction); at += instruction.length) {
        if (opcode_is_invoke(instruction.opcode)) {
            insert_after(edit, at);
            emit_set_node(edit, state, own);
        }
    }
}

static void insert_call(CodeEdit *edit, uint32_t id) {
    uint32_t state = add_object_local(edit, PROBE_CLASS);
    uint32_t caller = code_edit_add_local(edit, (FrameItem){ITEM_INTEGER, 0});
    edit->keeps_state = true;
    code_edit_need_stack(edit, 2);
    insert_at_entry(edit);
    emit_id(edit, id);
    emit_probe_call(edit, "enter", "(I)L" PROBE_CLASS ";");
    emit(edit, OP_DUP);
    emit_local(edit, OP_ASTORE, state);
    emit_member(edit, OP_GETFIELD, PROBE_CLASS, "caller", "I");
    emit_local(edit, OP_ISTORE, caller);

    bool after_calls = code_refers_to_constructor(edit->context.class_file, &edit->context.code);
    if (edit->context.code.handler_count > 0 || after_calls) {
        uint32_t own = code_edit_add_local(edit, (FrameItem){ITEM_INTEGER, 0});
        emit_local(edit, OP_ALOAD, state);
        emit_member(edit, OP_GETFIELD, PROBE_CLASS, "node", "I");
        emit_local(edit, OP_ISTORE, own);
        insert_resumptions(edit, state, own, after_calls);
    }
    insert_at_returns(edit);
    emit_set_node(edit, state, caller);
    insert_at_throw(edit);
    emit_set_node(edit, state, caller);
}

static void insert_initializer(CodeEdit *edit, uint32_t id) {
    insert_at_entry(edit);
    emit_id(edit, id);
    emit_probe_call(edit, "enterInitializer", "(I)V");
    insert_at_returns(edit);
    emit_probe_call(edit, "leaveInitializer", "()V");
    insert_at_throw(edit);
    emit_probe_call(edit, "leaveInitializer", "()V");
}

static void emit_self(CodeEdit *edit) {
    const Member *method = edit->context.method;
    bool usable = !(method->access & ACC_STATIC) && !text_is(method->name, "<init>");
    emit(edit, usable ? OP_ALOAD_0 : OP_ACONST_NULL);
}

static void emit_reference_arguments(CodeEdit *edit) {
    const Member *method = edit->context.method;
    uint32_t slot = method->access & ACC_STATIC ? 0 : 1, count = 0;
    Text rest = method->descriptor, type;
    while (count < HOOK_ARGUMENT_COUNT && descriptor_next_parameter(&rest, &type)) {
        if (type.length > 1) {
            emit_local(edit, OP_ALOAD, slot);
            count++;
        }
        slot += text_is(type, "J") || text_is(type, "D") ? 2 : 1;
    }
    for (; count < HOOK_ARGUMENT_COUNT; count++)
        emit(edit, OP_ACONST_NULL);
}

static bool returns_reference(Text descriptor) {
    return text_ends_with(descriptor, ";") || text_contains(descriptor, ")[");
}

static void emit_hook_exit(CodeEdit *edit, uint32_t id, uint32_t self, bool threw) {
    emit(edit, threw || returns_reference(edit->context.method->descriptor) ? OP_DUP : OP_ACONST_NULL);
    emit_small_int(edit, threw);
    emit_id(edit, id);
    emit_local(edit, OP_ALOAD, self);
    emit_probe_call(edit, "leaveHook", "(" OBJECT "ZI" OBJECT ")V");
}

static void insert_hook(CodeEdit *edit, const Probe *probe) {
    code_edit_need_stack(edit, 2 + HOOK_ARGUMENT_COUNT);
    insert_at_entry(edit);
    emit_id(edit, probe->id);
    emit_self(edit);
    emit_reference_arguments(edit);
    emit_probe_call(edit, "enterHook", "(I" OBJECT OBJECT OBJECT OBJECT ")Z");
    if (probe->hook_may_skip && text_ends_with(edit->context.method->descriptor, ")V")) {
        emit_with_u16(edit, OP_IFEQ, 4);
        emit(edit, OP_RETURN);
        edit->entry_join = (uint32_t)edit->code.length;
    } else {
        emit(edit, OP_POP);
    }
    /* The handler's frame knows none of the method's locals, so `this` gets a copy. */
    uint32_t self = add_object_local(edit, "java/lang/Object");
    emit_self(edit);
    emit_local(edit, OP_ASTORE, self);
    if (probe->hook_exit) {
        insert_at_returns(edit);
        emit_hook_exit(edit, probe->id, self, false);
        insert_at_throw(edit);
        emit_hook_exit(edit, probe->id, self, true);
    }
}

void probe_insert(CodeEdit *edit, const Probe *probe) {
    const MethodContext *context = &edit->context;
    assert(edit->insertions.length == 0);
    if (probe->kind == PROBE_HOOK)
        insert_hook(edit, probe);
    else if (probe->kind == PROBE_INITIALIZER)
        insert_initializer(edit, probe->id);
    else if (probe->kind == PROBE_CALL &&
             code_may_call_back(context->class_file, context->method, &context->code))
        insert_call(edit, probe->id);
    else if (probe->kind != PROBE_NONE)
        edit->unvisited = probe->id;
}

static void emit_visit(CodeEdit *edit) {
    emit_id(edit, edit->unvisited);
    emit_probe_call(edit, "visit", "(I)L" PROBE_CLASS ";");
    edit->unvisited = 0;
}

void probe_emit_page(CodeEdit *edit, uint32_t number) {
    code_edit_need_stack(edit, 2);
    if (edit->unvisited)
        emit_visit(edit);
    else if (edit->keeps_state)
        emit_local(edit, OP_ALOAD, edit->context.code.max_locals);
    else
        emit_probe_call(edit, "current", "()L" PROBE_CLASS ";");
    if (number == 0) {
        emit_member(edit, OP_GETFIELD, PROBE_CLASS, "firstPage", "[B");
    } else {
        emit_small_int(edit, number);
        emit_member(edit, OP_INVOKEVIRTUAL, PROBE_CLASS, "page", "(I)[B");
    }
}

void probe_finish(CodeEdit *edit) {
    if (!edit->unvisited)
        return;
    insert_at_entry(edit);
    emit_visit(edit);
    emit(edit, OP_POP);
}
