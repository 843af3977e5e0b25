#include "flow/jacoco.h"

#include "classfile/names.h"

static bool step(const Code *code, Instruction *instruction) {
    return instruction_at(code, instruction->offset + instruction->length, instruction);
}

static uint32_t parameter_slots(const Member *method) {
    uint32_t slots = method->access & ACC_STATIC ? 0 : 1;
    Text rest = method->descriptor, type;
    while (descriptor_next_parameter(&rest, &type))
        slots += text_is(type, "J") || text_is(type, "D") ? 2 : 1;
    return slots;
}

/* The array comes from a call, or since Java 11 from a dynamic constant. */
JacocoProbes jacoco_find(const ClassFile *class_file, const Member *method, const Code *code) {
    Instruction at;
    if (!instruction_at(code, 0, &at))
        return (JacocoProbes){0};
    Text name = pool_member(class_file, instruction_constant(&at)).name;
    bool fetches = at.opcode == OP_INVOKESTATIC
                       ? text_is(name, "$jacocoInit")
                       : text_is(name, "$jacocoData") && step(code, &at) && at.opcode == OP_CHECKCAST;
    if (!fetches || !step(code, &at))
        return (JacocoProbes){0};
    LocalAccess store = instruction_local(&at);
    uint32_t parameters = parameter_slots(method);
    if (store.opcode != OP_ASTORE || store.slot < parameters)
        return (JacocoProbes){0};
    return (JacocoProbes){at.offset + at.length, store.slot, store.slot + 1 - parameters};
}

uint32_t jacoco_code_at(const JacocoProbes *probes, const Code *code, const Instruction *instruction) {
    if (probes->prologue_length == 0 || instruction->offset == 0)
        return probes->prologue_length;
    LocalAccess load = instruction_local(instruction);
    Instruction at = *instruction;
    bool is_probe = load.opcode == OP_ALOAD && load.slot == probes->array_slot && step(code, &at) &&
                    at.opcode >= OP_ICONST_0 && at.opcode <= OP_LDC_W && step(code, &at) &&
                    at.opcode == OP_ICONST_1 && step(code, &at) && at.opcode == OP_BASTORE;
    return is_probe ? at.offset + at.length - instruction->offset : 0;
}
