#include "rewrite/calls.h"

#include "classfile/instructions.h"
#include "classfile/names.h"

enum { REF_NEW_INVOKE_SPECIAL = 8 };

static bool takes_only_plain_values(Text descriptor) {
    Text type;
    while (descriptor_next_parameter(&descriptor, &type))
        if (text_ends_with(type, ";") && !text_is(type, "Ljava/lang/String;"))
            return false;
    return true;
}

/* Final classes of the JDK: given only primitives and strings, they have nothing to call back. */
static bool is_value_class(Text owner) {
    static const char *const names[] = {
        "java/lang/Math",    "java/lang/StrictMath", "java/lang/String",  "java/lang/StringBuilder",
        "java/lang/Integer", "java/lang/Long",       "java/lang/Double",  "java/lang/Float",
        "java/lang/Short",   "java/lang/Byte",       "java/lang/Boolean", "java/lang/Character",
        "java/util/Arrays",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (text_is(owner, names[i]))
            return true;
    return false;
}

static bool is_closed_call(MemberRef callee, const Member *caller) {
    if (!text_starts_with(callee.owner, "java/"))
        return false;
    if (text_is(callee.owner, "java/lang/Object"))
        return text_is(callee.name, "<init>") || text_is(callee.name, "getClass");
    if (text_is(callee.owner, "java/lang/System"))
        return text_is(callee.name, "arraycopy");
    if (!takes_only_plain_values(callee.descriptor))
        return false;
    /* Integer.getInteger and its like read system properties, which a program can replace. */
    if (is_value_class(callee.owner))
        return !text_starts_with(callee.name, "get") ||
               !text_starts_with(callee.descriptor, "(Ljava/lang/String;");
    /* As super(...), an exception's constructor would call an overridden fillInStackTrace. */
    return text_starts_with(callee.owner, "java/lang/") && text_ends_with(callee.owner, "Exception") &&
           text_is(callee.name, "<init>") && !text_is(caller->name, "<init>");
}

bool code_may_call_back(const ClassFile *class_file, const Member *method, const Code *code) {
    Instruction instruction;
    for (uint32_t at = 0; instruction_at(code, at, &instruction); at += instruction.length)
        if (opcode_is_invoke(instruction.opcode) &&
            !is_closed_call(pool_member(class_file, instruction_constant(&instruction)), method))
            return true;
    return false;
}

static bool bootstrap_takes_constructor(const ClassFile *class_file, uint16_t bootstrap) {
    Cursor table;
    if (!attributes_find(class_file, class_file->attributes, "BootstrapMethods", &table) ||
        bootstrap >= cursor_u16(&table))
        return false;
    Cursor arguments = {0};
    for (uint32_t i = 0; i <= bootstrap; i++) {
        cursor_u16(&table);
        arguments = cursor_take(&table, 2 * (size_t)cursor_u16(&table));
    }
    while (arguments.left > 0) {
        uint16_t argument = cursor_u16(&arguments);
        Cursor handle = pool_body(class_file, argument);
        if (pool_tag(class_file, argument) == CONSTANT_METHOD_HANDLE &&
            cursor_u8(&handle) == REF_NEW_INVOKE_SPECIAL &&
            !text_starts_with(pool_member(class_file, cursor_u16(&handle)).owner, "java/"))
            return true;
    }
    return false;
}

bool code_refers_to_constructor(const ClassFile *class_file, const Code *code) {
    Instruction instruction;
    for (uint32_t at = 0; instruction_at(code, at, &instruction); at += instruction.length) {
        if (instruction.opcode != OP_INVOKEDYNAMIC)
            continue;
        Cursor call_site = pool_body(class_file, instruction_constant(&instruction));
        if (bootstrap_takes_constructor(class_file, cursor_u16(&call_site)))
            return true;
    }
    return false;
}
