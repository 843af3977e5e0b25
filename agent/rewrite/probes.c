#include "rewrite/probes.h"

#include "classfile/instructions.h"
#include "classfile/names.h"
#include "rewrite/calls.h"

#define OBJECT "Ljava/lang/Object;"

static void emit(Snippet *snippet, uint32_t byte) {
    snippet->bytes[snippet->length++] = (uint8_t)byte;
}

static void emit_with_u16(Snippet *snippet, uint8_t opcode, uint32_t operand) {
    emit(snippet, opcode);
    emit(snippet, operand >> 8);
    emit(snippet, operand);
}

/* The short forms matter: the JIT inlines by bytecode size. */
static void emit_local(Snippet *snippet, uint8_t opcode, uint32_t slot) {
    if (slot < 4) {
        bool store = opcode >= OP_ISTORE;
        uint32_t type = (uint32_t)(opcode - (store ? OP_ISTORE : OP_ILOAD));
        emit(snippet, (store ? OP_ISTORE_0 : OP_ILOAD_0) + 4 * type + slot);
    } else if (slot <= UINT8_MAX) {
        emit(snippet, opcode);
        emit(snippet, slot);
    } else {
        emit(snippet, OP_WIDE);
        emit_with_u16(snippet, opcode, slot);
    }
}

static void emit_id(Snippet *snippet, PoolBuilder *pool, uint32_t id) {
    if (id <= INT16_MAX)
        emit_with_u16(snippet, OP_SIPUSH, id);
    else
        emit_with_u16(snippet, OP_LDC_W, pool_add_integer(pool, id));
}

static void emit_probe_member(Snippet *snippet, PoolBuilder *pool, uint8_t opcode, const char *name,
                              const char *descriptor) {
    uint8_t tag = opcode_is_invoke(opcode) ? CONSTANT_METHODREF : CONSTANT_FIELDREF;
    uint16_t owner = pool_add_class(pool, text_of(PROBE_CLASS));
    emit_with_u16(snippet, opcode, pool_add_member(pool, tag, owner, name, descriptor));
}

/* A plain store and no call, so it cannot overflow the stack. */
static void emit_set_node(Snippet *snippet, PoolBuilder *pool, uint32_t state, uint32_t node) {
    emit_local(snippet, OP_ALOAD, state);
    emit_local(snippet, OP_ILOAD, node);
    emit_probe_member(snippet, pool, OP_PUTFIELD, "node", "I");
}

static void build_entry_only(PoolBuilder *pool, uint32_t id, CodeEdit *edit) {
    emit_id(&edit->prologue, pool, id);
    emit_probe_member(&edit->prologue, pool, OP_INVOKESTATIC, "visit", "(I)V");
}

static void build_call(const MethodContext *context, uint32_t id, CodeEdit *edit) {
    PoolBuilder *pool = context->pool;
    uint32_t state = context->code.max_locals, caller = state + 1, own = state + 2;
    edit->locals[edit->local_count++] = (FrameItem){ITEM_OBJECT, pool_add_class(pool, text_of(PROBE_CLASS))};
    edit->locals[edit->local_count++] = (FrameItem){ITEM_INTEGER, 0};
    edit->extra_stack = 2;

    emit_id(&edit->prologue, pool, id);
    emit_probe_member(&edit->prologue, pool, OP_INVOKESTATIC, "enter", "(I)L" PROBE_CLASS ";");
    emit(&edit->prologue, OP_DUP);
    emit_local(&edit->prologue, OP_ASTORE, state);
    emit_probe_member(&edit->prologue, pool, OP_GETFIELD, "caller", "I");
    emit_local(&edit->prologue, OP_ISTORE, caller);
    emit_set_node(&edit->before_return, pool, state, caller);
    edit->on_throw = edit->before_return;

    /* A constructor whose super(...) throws cannot restore its caller's node, so the caller does. */
    edit->resume_after_calls = code_refers_to_constructor(context->class_file, &context->code);
    if (context->code.handler_count == 0 && !edit->resume_after_calls)
        return;
    edit->locals[edit->local_count++] = (FrameItem){ITEM_INTEGER, 0};
    emit_local(&edit->prologue, OP_ALOAD, state);
    emit_probe_member(&edit->prologue, pool, OP_GETFIELD, "node", "I");
    emit_local(&edit->prologue, OP_ISTORE, own);
    emit_set_node(&edit->resume, pool, state, own);
}

static void build_initializer(PoolBuilder *pool, uint32_t id, CodeEdit *edit) {
    emit_id(&edit->prologue, pool, id);
    emit_probe_member(&edit->prologue, pool, OP_INVOKESTATIC, "enterInitializer", "(I)V");
    emit_probe_member(&edit->before_return, pool, OP_INVOKESTATIC, "leaveInitializer", "()V");
    edit->on_throw = edit->before_return;
}

static void emit_self(Snippet *snippet, const Member *method) {
    bool usable = !(method->access & ACC_STATIC) && !text_is(method->name, "<init>");
    emit(snippet, usable ? OP_ALOAD_0 : OP_ACONST_NULL);
}

static void emit_reference_arguments(Snippet *snippet, const Member *method) {
    uint32_t slot = method->access & ACC_STATIC ? 0 : 1, count = 0;
    Text rest = method->descriptor, type;
    while (count < HOOK_ARGUMENT_COUNT && descriptor_next_parameter(&rest, &type)) {
        if (type.length > 1) {
            emit_local(snippet, OP_ALOAD, slot);
            count++;
        }
        slot += text_is(type, "J") || text_is(type, "D") ? 2 : 1;
    }
    for (; count < HOOK_ARGUMENT_COUNT; count++)
        emit(snippet, OP_ACONST_NULL);
}

static bool returns_reference(Text descriptor) {
    const char *end = text_find_last(descriptor, ')');
    return end && descriptor.chars + descriptor.length - end > 2;
}

static void emit_hook_exit(Snippet *snippet, const MethodContext *context, uint32_t id, bool threw) {
    emit(snippet, threw || returns_reference(context->method->descriptor) ? OP_DUP : OP_ACONST_NULL);
    emit(snippet, OP_ICONST_0 + (uint32_t)threw);
    emit_id(snippet, context->pool, id);
    emit_local(snippet, OP_ALOAD, context->code.max_locals);
    emit_probe_member(snippet, context->pool, OP_INVOKESTATIC, "leaveHook", "(" OBJECT "ZI" OBJECT ")V");
}

static void build_hook(const MethodContext *context, const Probe *probe, CodeEdit *edit) {
    PoolBuilder *pool = context->pool;
    Snippet *prologue = &edit->prologue;
    edit->extra_stack = 2 + HOOK_ARGUMENT_COUNT;
    emit_id(prologue, pool, probe->id);
    emit_self(prologue, context->method);
    emit_reference_arguments(prologue, context->method);
    emit_probe_member(prologue, pool, OP_INVOKESTATIC, "enterHook", "(I" OBJECT OBJECT OBJECT OBJECT ")Z");
    if (probe->hook_may_skip && text_ends_with(context->method->descriptor, ")V")) {
        emit_with_u16(prologue, OP_IFEQ, 4);
        emit(prologue, OP_RETURN);
        edit->prologue_join = prologue->length;
    } else {
        emit(prologue, OP_POP);
    }
    /* The handler's frame knows none of the method's locals, so `this` gets a copy. */
    edit->locals[edit->local_count++] =
        (FrameItem){ITEM_OBJECT, pool_add_class(pool, text_of("java/lang/Object"))};
    emit_self(prologue, context->method);
    emit_local(prologue, OP_ASTORE, context->code.max_locals);
    if (probe->hook_exit) {
        emit_hook_exit(&edit->before_return, context, probe->id, false);
        emit_hook_exit(&edit->on_throw, context, probe->id, true);
    }
}

void probe_build_edit(const MethodContext *context, const Probe *probe, CodeEdit *edit) {
    *edit = (CodeEdit){0};
    if (probe->kind == PROBE_HOOK)
        build_hook(context, probe, edit);
    else if (probe->kind == PROBE_INITIALIZER)
        build_initializer(context->pool, probe->id, edit);
    else if (probe->kind == PROBE_CALL &&
             code_may_call_back(context->class_file, context->method, &context->code))
        build_call(context, probe->id, edit);
    else
        build_entry_only(context->pool, probe->id, edit);
}
