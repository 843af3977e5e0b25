#include "select/graph/effects.h"

#include "classfile/names.h"
#include "fingerprint/constants.h"
#include "select/graph/linker.h"
#include "select/graph/operands.h"
#include "support/memory.h"

#include <stdlib.h>

/* The low origins are parameters, and the rest static fields. Either kind shares bits when it runs out. */
enum { PARAMETER_BITS = 16, FIELD_BITS = 64 - PARAMETER_BITS, PARAMETERS = (1 << PARAMETER_BITS) - 1 };
enum {
    DEEPEST_CALL = 400,
    FEW_TARGETS = 6,
    AALOAD = 50,
    FIRST_ARRAY_STORE = 79,
    AASTORE = 83,
    LAST_ARRAY_STORE = 86,
    LAST_FIELD_HANDLE = 4,
    STATIC_HANDLE = 6
};

typedef struct {
    Effects *effects;
    const GraphMethod *method;
    Effect *effect;
    Operands operands;
    Constants constants;
    IdList fields; /* by their origins */
    bool in_edit;
} Tracer;

typedef struct {
    Origins of[PARAMETER_BITS];
    uint32_t count;
} Arguments;

static size_t add_once(IdList *list, uint32_t id) {
    size_t at = 0;
    while (at < list->count && list->ids[at] != id)
        at++;
    if (at == list->count)
        id_list_push(list, id);
    return at;
}

static Origins origin_of(Tracer *tracer, uint32_t field) {
    return (Origins)1 << (PARAMETER_BITS + add_once(&tracer->fields, field) % FIELD_BITS);
}

static void add_fields(const Tracer *tracer, Origins origins, IdList *list) {
    for (size_t i = 0; origins > PARAMETERS && i < tracer->fields.count; i++)
        if (origins >> (PARAMETER_BITS + i % FIELD_BITS) & 1)
            add_once(list, tracer->fields.ids[i]);
}

static void mutate(Tracer *tracer, Origins origins, bool by_edit) {
    Deeds *both[] = {&tracer->effect->all, &tracer->effect->edited};
    for (int i = 0; i <= by_edit; i++) {
        both[i]->mutates |= (uint32_t)(origins & PARAMETERS);
        add_fields(tracer, origins, &both[i]->writes);
    }
}

static void keep(Tracer *tracer, Origins origins) {
    tracer->effect->keeps |= (uint32_t)(origins & PARAMETERS);
    if (tracer->in_edit)
        add_fields(tracer, origins, &tracer->effect->leaked);
}

static uint32_t slots_of(Text type) {
    return text_is(type, "V") ? 0 : text_is(type, "J") || text_is(type, "D") ? 2 : 1;
}

static void push_typed(Tracer *tracer, Text type, Origins origins) {
    bool can_change = type.length > 1 && !text_is(type, "Ljava/lang/String;");
    operands_push(&tracer->operands, can_change ? origins : 0, slots_of(type));
}

static void access_field(Tracer *tracer, uint8_t opcode, MemberRef reference) {
    bool is_static = opcode <= OP_PUTSTATIC, reads = opcode == OP_GETSTATIC || opcode == OP_GETFIELD;
    uint32_t field = is_static ? graph_link_field(tracer->effects->graph, reference) : NOT_IN_GRAPH;
    if (!reads)
        keep(tracer, operands_pop(&tracer->operands, slots_of(reference.descriptor)));
    Origins holder =
        field != NOT_IN_GRAPH ? origin_of(tracer, field) : operands_pop(&tracer->operands, !is_static);
    if (!reads) {
        mutate(tracer, holder, tracer->in_edit);
        if (field != NOT_IN_GRAPH && !id_list_has(&tracer->effect->all.reads, field))
            add_once(&tracer->effect->overwrites, field);
        return;
    }
    push_typed(tracer, reference.descriptor, holder);
    if (field != NOT_IN_GRAPH)
        add_once(&tracer->effect->all.reads, field);
    if (field != NOT_IN_GRAPH && tracer->in_edit)
        add_once(&tracer->effect->edited.reads, field);
}

static uint32_t argument_index(uint32_t position) {
    return position < PARAMETER_BITS ? position : PARAMETER_BITS - 1;
}

static Arguments pop_arguments(Operands *operands, Text descriptor, bool has_receiver) {
    uint8_t slots[UINT8_MAX + 1] = {1};
    Arguments arguments = {.count = has_receiver};
    for (Text type; arguments.count < sizeof slots && descriptor_next_parameter(&descriptor, &type);)
        slots[arguments.count++] = (uint8_t)slots_of(type);
    for (uint32_t i = arguments.count; i-- > 0;)
        arguments.of[argument_index(i)] |= operands_pop(operands, slots[i]);
    return arguments;
}

static Origins chosen(const Arguments *arguments, uint32_t bits) {
    Origins origins = 0;
    for (uint32_t i = 0; i < PARAMETER_BITS; i++)
        origins |= bits >> i & 1 ? arguments->of[i] : 0;
    return origins;
}

static Origins apply(Tracer *tracer, const Arguments *arguments, ArgumentUse use) {
    mutate(tracer, chosen(arguments, use.mutates), tracer->in_edit);
    keep(tracer, chosen(arguments, use.keeps));
    return chosen(arguments, use.returns);
}

/* Of the many methods that a call may run, few suit any one receiver or give any one result. */
static Origins call_method(Tracer *tracer, uint32_t callee, const Arguments *arguments, bool one_of_many) {
    add_once(&tracer->effect->all.callees, callee);
    if (tracer->in_edit)
        add_once(&tracer->effect->edited.callees, callee);
    const Effect *effect = effect_of(tracer->effects, callee);
    mutate(tracer, chosen(arguments, effect->edited.mutates), true);
    uint32_t mask = one_of_many ? ~1U : ~0U;
    Origins result =
        apply(tracer, arguments,
              (ArgumentUse){effect->all.mutates & mask, effect->returns & mask, effect->keeps & mask});
    for (size_t i = 0; i < effect->returned.count && !one_of_many; i++)
        result |= origin_of(tracer, effect->returned.ids[i]);
    return result;
}

/* Gives the origins of the result. */
static Origins call(Tracer *tracer, MemberRef reference, const Arguments *arguments, uint8_t opcode) {
    IdList targets = {0};
    bool dispatched = opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKEINTERFACE;
    Origins result = 0;
    if (!graph_link_call(tracer->effects->graph, reference, dispatched, &targets)) {
        result = apply(tracer, arguments, library_call_uses(reference, opcode != OP_INVOKESTATIC));
        tracer->effect->all.deeds |= library_call_deeds(reference);
        tracer->effect->edited.deeds |= tracer->in_edit ? library_call_deeds(reference) : 0;
    }
    for (size_t i = 0; i < targets.count; i++)
        result |= call_method(tracer, targets.ids[i], arguments, targets.count > FEW_TARGETS);
    id_list_release(&targets);
    return result;
}

/* A lambda counts as called where it is made, with what it captures. */
static void call_lambdas(Tracer *tracer, uint16_t constant, const Arguments *captured) {
    const ClassFile *file = tracer->method->file;
    uint16_t bootstrap;
    for (Cursor all = constant_bootstrap(&tracer->constants, constant, &bootstrap); all.left > 0;) {
        uint16_t index = cursor_u16(&all);
        Cursor handle = pool_body(file, index);
        uint8_t kind = pool_tag(file, index) == CONSTANT_METHOD_HANDLE ? cursor_u8(&handle) : 0;
        if (kind > LAST_FIELD_HANDLE)
            call(tracer, pool_member(file, cursor_u16(&handle)), captured,
                 kind == STATIC_HANDLE ? OP_INVOKESTATIC : OP_INVOKEVIRTUAL);
    }
}

static void invoke(Tracer *tracer, uint8_t opcode, uint16_t constant) {
    MemberRef reference = pool_member(tracer->method->file, constant);
    Arguments arguments = pop_arguments(&tracer->operands, reference.descriptor,
                                        opcode != OP_INVOKESTATIC && opcode != OP_INVOKEDYNAMIC);
    Origins result = 0;
    if (opcode == OP_INVOKEDYNAMIC)
        call_lambdas(tracer, constant, &arguments);
    else
        result = call(tracer, reference, &arguments, opcode);
    Text type = reference.descriptor;
    const char *end = text_find_last(type, ')');
    push_typed(tracer, end ? (Text){end + 1, (size_t)(type.chars + type.length - end) - 1} : text_of("V"),
               result);
}

/* Nothing can be changed through an element of a String[]. */
static Origins without_string_tables(const Tracer *tracer, Origins origins) {
    Origins kept = origins & PARAMETERS;
    for (size_t i = 0; i < tracer->fields.count; i++)
        if (!text_is(tracer->effects->graph->fields[tracer->fields.ids[i]].descriptor, "[Ljava/lang/String;"))
            kept |= origins & (Origins)1 << (PARAMETER_BITS + i % FIELD_BITS);
    return kept;
}

static void trace_instruction(Tracer *tracer, const Instruction *instruction) {
    Operands *operands = &tracer->operands;
    uint8_t opcode = instruction->opcode;
    if (opcode >= OP_GETSTATIC && opcode <= OP_PUTFIELD) {
        access_field(tracer, opcode, pool_member(tracer->method->file, instruction_constant(instruction)));
    } else if (opcode_is_invoke(opcode)) {
        invoke(tracer, opcode, instruction_constant(instruction));
    } else if (opcode >= FIRST_ARRAY_STORE && opcode <= LAST_ARRAY_STORE) {
        keep(tracer,
             operands_pop(operands, opcode == FIRST_ARRAY_STORE + 1 || opcode == AASTORE - 1 ? 2 : 1));
        mutate(tracer, operands_pop(operands, 2), tracer->in_edit);
    } else if (opcode == AALOAD) {
        operands_push(operands, without_string_tables(tracer, operands_pop(operands, 2)), 1);
    } else if (opcode == OP_CHECKCAST &&
               text_is(pool_class_name(tracer->method->file, instruction_constant(instruction)),
                       "java/lang/String")) {
        operands_pop(operands, 1);
        operands_push(operands, 0, 1);
    } else {
        Origins returned = opcode == OP_ARETURN ? operands_pop(operands, 1) : 0;
        tracer->effect->returns |= (uint32_t)(returned & PARAMETERS);
        add_fields(tracer, returned, &tracer->effect->returned);
        keep(tracer, tracer->in_edit ? returned & ~(Origins)PARAMETERS : 0);
        operands_step(operands, instruction);
    }
}

static void name_parameters(Tracer *tracer) {
    const Member *member = tracer->method->member;
    Operands *operands = &tracer->operands;
    Text rest = member->descriptor, type = text_of("Lthis;");
    bool more = !(member->access & ACC_STATIC) || descriptor_next_parameter(&rest, &type);
    for (uint32_t slot = 0, position = 0; more && slot < operands->local_count; position++) {
        if (type.length > 1 && !text_is(type, "Ljava/lang/String;"))
            operands->locals[slot] = (Origins)1 << argument_index(position);
        slot += slots_of(type);
        more = descriptor_next_parameter(&rest, &type);
    }
}

static void trace_once(Tracer *tracer, const Code *code, const Edit *edit) {
    Instruction instruction;
    for (uint32_t offset = 0; instruction_at(code, offset, &instruction); offset += instruction.length) {
        tracer->in_edit = edit->is_edited && (!edit->unmatched || edit->unmatched[offset]);
        operands_arrive(&tracer->operands, offset);
        trace_instruction(tracer, &instruction);
    }
}

static void trace(Tracer *tracer, uint32_t method, const Code *code) {
    tracer->operands = operands_start(code);
    if (!constants_init(&tracer->constants, tracer->method->file))
        out_of_memory();
    name_parameters(tracer);
    trace_once(tracer, code, &tracer->effects->edits[method]);
    /* Only its locals and its own effect carry anything from one pass to the next. */
    if (tracer->operands.locals_have_grown || id_list_has(&tracer->effect->all.callees, method))
        trace_once(tracer, code, &tracer->effects->edits[method]);
    id_list_release(&tracer->fields);
    constants_release(&tracer->constants);
    operands_release(&tracer->operands);
}

const Effect *effect_of(Effects *effects, uint32_t method) {
    Tracer tracer = {effects, &effects->graph->methods[method], .effect = &effects->effects[method]};
    if (tracer.effect->begun || effects->depth == DEEPEST_CALL)
        return tracer.effect;
    tracer.effect->begun = true;
    Code code;
    effects->depth++;
    if (tracer.method->member && method_code(tracer.method->file, tracer.method->member, &code))
        trace(&tracer, method, &code);
    effects->depth--;
    return tracer.effect;
}

bool effects_changes_receiver(Effects *effects, uint32_t index) {
    const GraphMethod *method = &effects->graph->methods[index];
    return !(method->flags & ACC_STATIC) && !text_is(method->name, "<init>") &&
           (effect_of(effects, index)->all.mutates & 1);
}

/* The project's classes whose fields and methods the field's value may have; none for a library's type. */
static IdList classes_of_value(ClassGraph *graph, uint32_t field) {
    Text type = graph->fields[field].descriptor;
    uint32_t declared =
        type.length > 2 ? graph_link_class(graph, (Text){type.chars + 1, type.length - 2}) : NOT_IN_GRAPH;
    if (declared == NOT_IN_GRAPH || !graph->classes[declared].on_disk)
        return (IdList){0};
    IdList types = graph_supertypes(graph, declared), heirs = graph_subtypes(graph, declared);
    for (size_t i = 1; i < heirs.count; i++)
        id_list_push(&types, heirs.ids[i]);
    id_list_release(&heirs);
    return types;
}

bool effects_can_write(Effects *effects, uint32_t field) {
    ClassGraph *graph = effects->graph;
    if (graph->fields[field].is_empty)
        return false;
    IdList types = classes_of_value(graph, field);
    bool found = types.count == 0 || !graph->fields[field].is_final;
    for (size_t i = 0; i < types.count; i++) {
        const GraphClass *type = &graph->classes[types.ids[i]];
        found |= type->on_disk ? type->has_state
                               : !text_starts_with(text_of(type->name), "java.lang.") &&
                                     strcmp(type->name, "java.io.Serializable") != 0;
    }
    id_list_release(&types);
    return found;
}

bool effects_is_mutable(Effects *effects, uint32_t field) {
    IdList types = classes_of_value(effects->graph, field);
    bool found = types.count == 0 && library_type_is_container(effects->graph->fields[field].descriptor);
    for (size_t i = 0; i < types.count; i++) {
        const IdList *methods = &effects->graph->classes[types.ids[i]].methods;
        for (size_t j = 0; j < methods->count && !found; j++)
            found = effects_changes_receiver(effects, methods->ids[j]);
    }
    id_list_release(&types);
    return found && effects_can_write(effects, field);
}

Effects effects_start(ClassGraph *graph) {
    return (Effects){graph, NEW_ARRAY(Edit, graph->method_names.count),
                     NEW_ARRAY(Effect, graph->method_names.count), 0};
}

void effects_release(Effects *effects) {
    for (uint32_t i = 0; i < effects->graph->method_names.count; i++) {
        Effect *effect = &effects->effects[i];
        IdList *lists[] = {&effect->all.reads,    &effect->all.writes,    &effect->all.callees,
                           &effect->edited.reads, &effect->edited.writes, &effect->edited.callees,
                           &effect->overwrites,   &effect->returned,      &effect->leaked};
        for (size_t j = 0; j < sizeof lists / sizeof(IdList *); j++)
            id_list_release(lists[j]);
        free(effects->edits[i].unmatched);
    }
    free(effects->edits);
    free(effects->effects);
    *effects = (Effects){0};
}
