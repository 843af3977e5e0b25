#include "fingerprint/stores.h"

#include "classfile/instructions.h"

enum { FIRST_ARRAY_STORE = 79, LAST_ARRAY_STORE = 86, MOST_RECEIVERS = 32 };

/* How the names of methods start that change their receiver. */
static const char *const FILLING_CALLS[] = {
    "accumulate", "add",    "append", "arraycopy", "cache",  "clear",   "compareAnd", "compute",
    "fill",       "getAnd", "insert", "lazySet",   "load",   "merge",   "offer",      "poll",
    "pop",        "push",   "put",    "register",  "remove", "replace", "retain",     "set",
    "sort",       "store",  "update", "write",     NULL,
};

/* How the names of holders end that may run a computation, and keep its result, in any of their methods. */
static const char *const SELF_FILLING_TYPES[] = {
    "Cache",    "ClassValue", "Function", "Future",      "Initializer", "Lazy",
    "Memoizer", "Provider",   "Supplier", "ThreadLocal", NULL,
};

typedef struct {
    bool arrays, collections;
    size_t receiver_count; /* may be beyond the array, and then any type may be among them */
    Text receivers[MOST_RECEIVERS];
} Filling;

static bool matches_any(Text text, bool (*matches)(Text, const char *), const char *const *patterns) {
    while (*patterns && !matches(text, *patterns))
        patterns++;
    return *patterns != NULL;
}

/* Collections go by many types, so they count as one. Atomic holders are in this package too. */
static bool is_collection(Text class_name) {
    return text_starts_with(class_name, "java/util/") &&
           !text_starts_with(class_name, "java/util/function/") &&
           !text_starts_with(class_name, "java/util/regex/") &&
           !text_starts_with(class_name, "java/util/logging/") && !text_is(class_name, "java/util/Locale");
}

static Text class_of_type(Text type) {
    return text_starts_with(type, "L") && type.length > 2 ? (Text){type.chars + 1, type.length - 2}
                                                          : text_of("");
}

static Text result_of(Text descriptor) {
    const char *end = text_find_last(descriptor, ')');
    return end ? (Text){end + 1, (size_t)(descriptor.chars + descriptor.length - end) - 1} : text_of("");
}

bool is_collection_getter(Text descriptor) {
    return text_starts_with(descriptor, "()") && is_collection(class_of_type(result_of(descriptor)));
}

static bool has_receiver(const Filling *filling, Text class_name) {
    for (size_t i = 0; i < filling->receiver_count && i < MOST_RECEIVERS; i++)
        if (text_equal(filling->receivers[i], class_name))
            return true;
    return filling->receiver_count > MOST_RECEIVERS;
}

static void note_call(Filling *filling, MemberRef call) {
    Text parameters = {call.descriptor.chars, call.descriptor.length - result_of(call.descriptor).length};
    /* A helper that is handed a collection may fill it. */
    if (call.owner.length > 0 && !text_starts_with(call.owner, "java/") &&
        text_contains(parameters, "Ljava/util/"))
        filling->collections = true;
    if (!matches_any(call.name, text_starts_with, FILLING_CALLS) &&
        !matches_any(call.owner, text_ends_with, SELF_FILLING_TYPES))
        return;
    if (text_is(call.owner, "java/lang/System") || text_is(call.owner, "java/util/Arrays"))
        filling->arrays = true;
    else if (is_collection(call.owner))
        filling->collections = true;
    else if (!text_is(call.owner, "java/lang/String") && !has_receiver(filling, call.owner) &&
             filling->receiver_count++ < MOST_RECEIVERS)
        filling->receivers[filling->receiver_count - 1] = call.owner;
}

static bool is_array_store(uint8_t opcode) {
    return opcode >= FIRST_ARRAY_STORE && opcode <= LAST_ARRAY_STORE;
}

static void find_filling(const ClassFile *class_file, const Code *code, Filling *filling) {
    /* An array literal, as for varargs, duplicates the new array before each of its stores. */
    int other_stores = 0;
    uint8_t previous = OP_NOP;
    Instruction instruction;
    for (uint32_t offset = 0; instruction_at(code, offset, &instruction); offset += instruction.length) {
        uint8_t opcode = instruction.opcode;
        Instruction next;
        if (is_array_store(opcode))
            other_stores++;
        else if (opcode_is_invoke(opcode))
            note_call(filling, pool_member(class_file, instruction_constant(&instruction)));
        else if (opcode == OP_DUP &&
                 (previous == OP_NEWARRAY || previous == OP_ANEWARRAY || is_array_store(previous)))
            other_stores -= instruction_at(code, offset + 1, &next) && next.opcode >= OP_ICONST_0 &&
                            next.opcode <= OP_SIPUSH;
        previous = opcode;
    }
    filling->arrays |= other_stores > 0;
}

static bool may_fill(const Filling *filling, Text type) {
    Text class_name = class_of_type(type);
    if (text_starts_with(type, "["))
        return filling->arrays;
    if (is_collection(class_name) || text_is(class_name, "java/lang/Object"))
        return filling->collections;
    return class_name.length > 0 && has_receiver(filling, class_name);
}

void stores_walk(const ClassFile *class_file, const Member *method, StoreScope scope, StoreVisitor *visit,
                 void *context) {
    Code code;
    if (!method_code(class_file, method, &code))
        return;
    Filling filling = {0};
    bool filling_known = false;
    Instruction instruction;
    for (uint32_t offset = 0; instruction_at(&code, offset, &instruction); offset += instruction.length) {
        uint8_t opcode = instruction.opcode;
        if (opcode < OP_GETSTATIC || opcode > (scope == STATIC_STORES ? OP_PUTSTATIC : OP_PUTFIELD))
            continue;
        bool assigns = opcode == OP_PUTSTATIC || opcode == OP_PUTFIELD;
        if (!assigns && !filling_known) {
            find_filling(class_file, &code, &filling);
            filling_known = true;
        }
        MemberRef field = pool_member(class_file, instruction_constant(&instruction));
        bool hands_out = opcode == OP_GETSTATIC && is_collection_getter(method->descriptor) &&
                         is_collection(class_of_type(field.descriptor));
        if (assigns || hands_out || may_fill(&filling, field.descriptor))
            visit(field, context);
    }
}
