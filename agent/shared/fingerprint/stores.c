#include "fingerprint/stores.h"

#include "classfile/instructions.h"

enum { OP_IASTORE = 79, OP_SASTORE = 86 };

#define STARTS_WITH_ANY(text, prefixes) starts_with_any(text, prefixes, sizeof(prefixes) / sizeof *(prefixes))

static const char *const FILLING_CALLS[] = {
    "accumulate", "add",     "append",  "arraycopy", "clear", "compareAnd", "compute", "fill",  "getAnd",
    "insert",     "lazySet", "load",    "merge",     "offer", "poll",       "pop",     "push",  "put",
    "register",   "remove",  "replace", "retain",    "set",   "sort",       "update",  "write",
};

/* Holders that run a computation and keep its result when they are merely read. */
static const char *const SELF_FILLING_TYPES[] = {
    "Cache;", "ClassValue;", "Function;", "Future;",      "Initializer;",
    "Lazy;",  "Provider;",   "Supplier;", "ThreadLocal;",
};

static const char *const IMMUTABLE_TYPES[] = {
    "Ljava/lang/String;",         "Ljava/lang/Class;",     "Ljava/lang/Integer;", "Ljava/lang/Long;",
    "Ljava/lang/Boolean;",        "Ljava/lang/Character;", "Ljava/lang/Double;",  "Ljava/math/",
    "Ljava/nio/charset/Charset;", "Ljava/time/",           "Ljava/util/Locale;",  "Ljava/util/regex/Pattern;",
};

static bool starts_with_any(Text text, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (text_starts_with(text, prefixes[i]))
            return true;
    return false;
}

static bool fills_itself(Text type) {
    for (size_t i = 0; i < sizeof SELF_FILLING_TYPES / sizeof *SELF_FILLING_TYPES; i++)
        if (text_ends_with(type, SELF_FILLING_TYPES[i]))
            return true;
    return false;
}

typedef struct {
    bool arrays, builders, objects;
} Filling;

static bool is_string_builder(Text name) {
    return memmem(name.chars, name.length, "java/lang/StringBu", strlen("java/lang/StringBu")) != NULL;
}

static void note_call(Filling *filling, MemberRef call) {
    if (!STARTS_WITH_ANY(call.name, FILLING_CALLS))
        return;
    if (text_is(call.owner, "java/lang/System") || text_is(call.owner, "java/util/Arrays"))
        filling->arrays = true;
    else if (is_string_builder(call.owner)) /* which string concatenation uses everywhere */
        filling->builders = true;
    else
        filling->objects = true;
}

/* Which object an instruction acts on is not traced: filling any array counts for every array field. */
static Filling find_filling(const ClassFile *class_file, const Code *code) {
    Filling filling = {0};
    Instruction instruction;
    for (uint32_t offset = 0; instruction_at(code, offset, &instruction); offset += instruction.length) {
        if (instruction.opcode >= OP_IASTORE && instruction.opcode <= OP_SASTORE)
            filling.arrays = true;
        else if (opcode_is_invoke(instruction.opcode))
            note_call(&filling, pool_member(class_file, instruction_constant(&instruction)));
    }
    return filling;
}

static bool may_fill(Filling filling, Text type) {
    if (text_starts_with(type, "["))
        return filling.arrays;
    if (!text_starts_with(type, "L") || STARTS_WITH_ANY(type, IMMUTABLE_TYPES) ||
        text_ends_with(type, "Logger;"))
        return false;
    return is_string_builder(type) ? filling.builders : filling.objects || fills_itself(type);
}

void stores_walk(const ClassFile *class_file, const Code *code, StoreVisitor *visit, void *context) {
    Filling filling = {0};
    bool filling_known = false;
    Instruction instruction;
    for (uint32_t offset = 0; instruction_at(code, offset, &instruction); offset += instruction.length) {
        uint8_t opcode = instruction.opcode;
        if (opcode < OP_GETSTATIC || opcode > OP_PUTFIELD)
            continue;
        bool assigns = opcode == OP_PUTSTATIC || opcode == OP_PUTFIELD;
        if (!assigns && !filling_known) {
            filling = find_filling(class_file, code);
            filling_known = true;
        }
        MemberRef field = pool_member(class_file, instruction_constant(&instruction));
        if (assigns || may_fill(filling, field.descriptor))
            visit(field, opcode <= OP_PUTSTATIC, context);
    }
}
