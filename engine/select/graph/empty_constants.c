#include "select/graph/empty_constants.h"

#include "classfile/instructions.h"
#include "select/graph/linker.h"
#include "support/memory.h"

#include <stdlib.h>

/* By offset. The caller frees it. */
static bool *find_jump_targets(const Code *code) {
    bool *is_target = NEW_ARRAY(bool, code->length);
    Instruction instruction;
    for (uint32_t offset = 0; instruction_at(code, offset, &instruction); offset += instruction.length) {
        int64_t target = opcode_is_jump(instruction.opcode) ? instruction_target(&instruction) : -1;
        if (target >= 0 && target < code->length)
            is_target[target] = true;
    }
    return is_target;
}

static bool gives_empty_collection(const ClassFile *class_file, const Instruction *instruction) {
    if (instruction->opcode != OP_INVOKESTATIC)
        return false;
    MemberRef call = pool_member(class_file, instruction_constant(instruction));
    return text_starts_with(call.descriptor, "()") &&
           (text_is(call.owner, "java/util/Collections") || text_is(call.owner, "java/util/List") ||
            text_is(call.owner, "java/util/Set") || text_is(call.owner, "java/util/Map"));
}

static void search(ClassGraph *graph, const ClassFile *class_file, const Code *initializer) {
    bool *is_target = find_jump_targets(initializer), top_is_zero = false, top_is_empty = false;
    IdList filled = {0};
    Instruction at;
    for (uint32_t offset = 0; instruction_at(initializer, offset, &at); offset += at.length) {
        uint32_t field = at.opcode == OP_PUTSTATIC
                             ? graph_link_field(graph, pool_member(class_file, instruction_constant(&at)))
                             : NOT_IN_GRAPH;
        if (field != NOT_IN_GRAPH && top_is_empty && !is_target[offset])
            graph->fields[field].is_empty = graph->fields[field].is_final;
        else if (field != NOT_IN_GRAPH)
            id_list_push(&filled, field);
        top_is_empty = at.opcode == OP_NEWARRAY || at.opcode == OP_ANEWARRAY
                           ? top_is_zero && !is_target[offset]
                           : gives_empty_collection(class_file, &at);
        top_is_zero = at.opcode == OP_ICONST_0;
    }
    /* Each branch of an `if` may have a store of its own. */
    for (size_t i = 0; i < filled.count; i++)
        graph->fields[filled.ids[i]].is_empty = false;
    id_list_release(&filled);
    free(is_target);
}

void empty_constants_find(ClassGraph *graph, const ClassFile *class_file) {
    const Member *initializer = classfile_find_method(class_file, text_of("<clinit>"), text_of("()V"));
    Code code;
    if (initializer && method_code(class_file, initializer, &code))
        search(graph, class_file, &code);
}
