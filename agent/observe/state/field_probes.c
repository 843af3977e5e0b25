#include "observe/state/field_probes.h"

#include "classfile/names.h"
#include "observe/state/field_slots.h"

/* The JIT leaves a method of 8,000 bytes to the interpreter, so a long one reports its fields as it starts.
 */
enum { LONGEST_PROBED_IN_PLACE = 4000 };

static bool declares_field(const ClassFile *class_file, Text name) {
    for (uint32_t i = 0; i < class_file->field_count; i++)
        if (text_equal(class_file->fields[i].name, name))
            return true;
    return false;
}

static bool is_worth_a_probe(const MethodContext *context, MemberRef field) {
    const ClassFile *class_file = context->class_file;
    if (text_starts_with(field.owner, "java/") || text_starts_with(field.name, "$jacoco") ||
        text_is(field.name, "$assertionsDisabled"))
        return false;
    /* A class's state begins where its initializer ends. */
    return !text_is(context->method->name, "<clinit>") || !text_equal(field.owner, class_file->name) ||
           !declares_field(class_file, field.name);
}

static void emit_field_call(CodeEdit *edit, uint32_t slot, bool assigns) {
    emit_id(edit, slot);
    emit_member(edit, OP_INVOKESTATIC, WATCH_CLASS, assigns ? "assign" : "read", "(I)V");
    code_edit_need_stack(edit, 1);
}

static bool is_first(Buffer *seen, uint32_t call) {
    for (Cursor earlier = cursor_over(seen->bytes, seen->length); earlier.left > 0;)
        if (cursor_u32(&earlier) == call)
            return false;
    buffer_u32(seen, call);
    return true;
}

/* The assignment may not happen, so it must not hide a later read. */
static void insert_at_start(CodeEdit *edit, uint32_t slot, bool assigns, Buffer *seen) {
    for (uint32_t assigning = 0; assigning <= assigns; assigning++) {
        if (is_first(seen, slot + assigning)) {
            insert_at_entry(edit);
            emit_field_call(edit, slot, assigning);
        }
    }
}

void insert_field_probes(CodeEdit *edit) {
    const MethodContext *context = &edit->context;
    Buffer seen = {0};
    Instruction instruction;
    for (uint32_t at = 0; instruction_at(&context->code, at, &instruction); at += instruction.length) {
        bool assigns = instruction.opcode == OP_PUTSTATIC;
        if (!assigns && instruction.opcode != OP_GETSTATIC)
            continue;
        MemberRef field = pool_member(context->class_file, instruction_constant(&instruction));
        if (!is_worth_a_probe(context, field))
            continue;
        uint32_t slot = field_slot(field.owner, field.name);
        if (context->code.length > LONGEST_PROBED_IN_PLACE) {
            insert_at_start(edit, slot, assigns, &seen);
        } else {
            insert_before(edit, at);
            emit_field_call(edit, slot, assigns);
        }
    }
    buffer_release(&seen);
}

static bool is_annotated(const ClassFile *class_file, Attributes attributes) {
    Cursor ignored;
    return attributes_find(class_file, attributes, "RuntimeVisibleAnnotations", &ignored);
}

/* TestNG takes the public methods of a class that has its @Test. */
static bool has_test_annotation_of_testng(const ClassFile *class_file) {
    Cursor annotations;
    if (!attributes_find(class_file, class_file->attributes, "RuntimeVisibleAnnotations", &annotations))
        return false;
    for (uint32_t i = 1; i < class_file->pool_count; i++)
        if (text_is(pool_utf8(class_file, i), "Lorg/testng/annotations/Test;"))
            return true;
    return false;
}

void insert_instance_probe(CodeEdit *edit) {
    const ClassFile *class_file = edit->context.class_file;
    const Member *method = edit->context.method;
    if ((method->access & ACC_STATIC) || text_is(method->name, "<init>") || method_is_transparent(method))
        return;
    if (!is_annotated(class_file, method->attributes) &&
        !((method->access & ACC_PUBLIC) && has_test_annotation_of_testng(class_file)))
        return;
    insert_at_entry(edit);
    emit_local(edit, OP_ALOAD, 0);
    emit_probe_call(edit, "seeInstance", "(Ljava/lang/Object;)V");
    code_edit_need_stack(edit, 1);
}
