#include "select/graph/linker.h"

#include "classfile/instructions.h"
#include "classfile/names.h"
#include "fingerprint/constants.h"
#include "fingerprint/declaration.h"
#include "fingerprint/roles.h"
#include "fingerprint/stores.h"
#include "format/fingerprint_records.h"
#include "support/memory.h"

/* Only a class file made by hand nests dynamic constants deeper. */
enum { MAX_NESTING = 3 };

typedef struct {
    ClassGraph *graph;
    const ClassFile *class_file;
    Constants constants;
    uint32_t owner;
    uint32_t method; /* NOT_IN_GRAPH while the class or a field is linked */
    Buffer class_name, name, descriptor;
} Linker;

static Text converted(Buffer *buffer, void (*append)(Buffer *, Text), Text text) {
    buffer_clear(buffer);
    append(buffer, text);
    if (buffer->failed)
        out_of_memory();
    return buffer_as_text(buffer);
}

static Text class_text(Linker *linker, Text internal_name) {
    return converted(&linker->class_name, append_class_name, internal_name);
}

static Text name_text(Linker *linker, Text name) {
    return converted(&linker->name, append_java_text, name);
}

static Text descriptor_text(Linker *linker, Text descriptor) {
    return converted(&linker->descriptor, append_java_text, descriptor);
}

static void linker_release(Linker *linker) {
    constants_release(&linker->constants);
    buffer_release(&linker->class_name);
    buffer_release(&linker->name);
    buffer_release(&linker->descriptor);
}

static void declare_supertype(Linker *linker, Text name) {
    if (name.length == 0)
        return;
    uint32_t supertype = graph_add_class(linker->graph, class_text(linker, name));
    id_list_push(&linker->graph->classes[linker->owner].supertypes, supertype);
    id_list_push(&linker->graph->classes[supertype].subtypes, linker->owner);
}

static uint32_t add_method(Linker *linker, const Member *method) {
    return graph_add_method(linker->graph, linker->owner, name_text(linker, method->label),
                            descriptor_text(linker, method->descriptor));
}

uint32_t graph_declare(ClassGraph *graph, const ClassFile *class_file, LocationKind kind) {
    Linker linker = {.graph = graph, .class_file = class_file};
    linker.owner = graph_add_class(graph, class_text(&linker, class_file->name));
    GraphClass *type = &graph->classes[linker.owner];
    type->file = class_file;
    type->on_disk = true;
    type->among_tests |= kind == LOCATION_TESTS || kind == LOCATION_MIXED;
    type->is_test_code |= kind == LOCATION_TESTS;
    type->flags |= class_flags(class_file);
    declare_supertype(&linker, class_file->super_name);
    for (Cursor interfaces = class_file->interfaces; interfaces.left > 0;)
        declare_supertype(&linker, pool_class_name(class_file, cursor_u16(&interfaces)));
    for (uint32_t i = 0; i < class_file->field_count; i++) {
        uint32_t field = graph_add_field(graph, linker.owner, name_text(&linker, class_file->fields[i].name));
        graph->fields[field].is_static |= (class_file->fields[i].access & ACC_STATIC) != 0;
        GraphField *declared = &graph->fields[field];
        declared->descriptor = class_file->fields[i].descriptor;
        declared->is_final = class_file->fields[i].access & ACC_FINAL;
        declared->is_private = class_file->fields[i].access & ACC_PRIVATE;
        graph->classes[linker.owner].has_state |=
            !declared->is_static &&
            (!declared->is_final ||
             (declared->descriptor.length > 1 && !text_is(declared->descriptor, "Ljava/lang/String;")));
    }
    for (uint32_t i = 0; i < class_file->method_count; i++) {
        uint32_t method = add_method(&linker, &class_file->methods[i]);
        graph->methods[method].on_disk = true;
        graph->methods[method].flags |= method_flags(class_file, &class_file->methods[i]);
        graph->methods[method].file = class_file;
        graph->methods[method].member = &class_file->methods[i];
    }
    linker_release(&linker);
    return linker.owner;
}

static void push(IdList *list, uint32_t id) {
    if (list->count == 0 || list->ids[list->count - 1] != id)
        id_list_push(list, id);
}

static uint32_t find_class(Linker *linker, Text internal_name) {
    return graph_find_class(linker->graph, class_text(linker, internal_name));
}

/* Steps through the project's classes in a descriptor or generic signature. Any other L in it gives a
 * name that is not found. */
static GraphClass *next_class_in(Linker *linker, Text *rest) {
    for (const char *start; (start = memchr(rest->chars, 'L', rest->length));) {
        *rest = (Text){start + 1, (size_t)(rest->chars + rest->length - start) - 1};
        Text name = {rest->chars, 0};
        while (name.length < rest->length && !strchr(";<.", name.chars[name.length]))
            name.length++;
        uint32_t found = find_class(linker, name);
        if (found != NOT_IN_GRAPH && linker->graph->classes[found].on_disk)
            return &linker->graph->classes[found];
    }
    return NULL;
}

static void mention_all(Linker *linker, Text descriptor) {
    for (GraphClass *type; (type = next_class_in(linker, &descriptor));)
        push(&type->mentioned_by, linker->method);
}

static void mention(Linker *linker, Text name, bool reflects) {
    uint32_t found = find_class(linker, name);
    if (found == NOT_IN_GRAPH) {
        if (text_starts_with(name, "["))
            mention_all(linker, name);
        return;
    }
    push(&linker->graph->classes[found].mentioned_by, linker->method);
    /* An initializer takes its own class to name a logger or to switch assertions on. */
    if (reflects &&
        !(found == linker->owner && text_is(linker->graph->methods[linker->method].name, "<clinit>")))
        push(&linker->graph->classes[found].reflected_by, linker->method);
}

static uint32_t resolve_field(Linker *linker, MemberRef field) {
    uint32_t owner = find_class(linker, field.owner);
    return owner == NOT_IN_GRAPH ? owner
                                 : graph_resolve_field(linker->graph, owner, name_text(linker, field.name));
}

static void link_read(Linker *linker, MemberRef reference, bool is_static) {
    uint32_t field = resolve_field(linker, reference);
    if (field == NOT_IN_GRAPH)
        return;
    push(&linker->graph->fields[field].readers, linker->method);
    for (GraphClass *type; is_static && (type = next_class_in(linker, &reference.descriptor));)
        push(&type->shared_with, linker->method);
}

/* The method is a library's: that of the class itself, or one that the class inherits. */
static void link_library_call(Linker *linker, MemberRef call) {
    ClassGraph *graph = linker->graph;
    graph->methods[linker->method].deeds |= library_call_deeds(call);
    IdList types = graph_supertypes(graph, graph_add_class(graph, class_text(linker, call.owner)));
    for (size_t i = 0; i < types.count; i++)
        if (!graph->classes[types.ids[i]].on_disk)
            push(&graph->classes[types.ids[i]].mentioned_by, linker->method);
    id_list_release(&types);
}

/* A reference has a lambda body's name in the class file, and the graph has its label. */
static uint32_t resolve_call(Linker *linker, uint32_t owner, MemberRef call) {
    ClassGraph *graph = linker->graph;
    const IdList *methods = &graph->classes[owner].methods;
    for (size_t i = 0; text_contains(call.name, "$") && i < methods->count; i++) {
        const Member *member = graph->methods[methods->ids[i]].member;
        if (member && text_equal(member->name, call.name) && text_equal(member->descriptor, call.descriptor))
            return methods->ids[i];
    }
    return graph_resolve_method(graph, owner, name_text(linker, call.name),
                                descriptor_text(linker, call.descriptor));
}

static void link_call(Linker *linker, MemberRef call) {
    ClassGraph *graph = linker->graph;
    uint32_t callee = find_class(linker, call.owner);
    if (callee != NOT_IN_GRAPH)
        callee = resolve_call(linker, callee, call);
    if (callee != NOT_IN_GRAPH) {
        push(&graph->methods[linker->method].callees, callee);
        push(&graph->methods[callee].callers, linker->method);
    } else if (!text_starts_with(call.owner, "[")) {
        link_library_call(linker, call);
    }
}

static void link_constant(Linker *linker, uint32_t index, bool loaded, int nesting) {
    const ClassFile *class_file = linker->class_file;
    uint8_t tag = pool_tag(class_file, index);
    Cursor body = pool_body(class_file, index);
    if (tag == CONSTANT_CLASS || tag == CONSTANT_STRING) {
        mention(linker, pool_utf8(class_file, cursor_u16(&body)), loaded);
    } else if (tag >= CONSTANT_FIELDREF && tag <= CONSTANT_INTERFACE_METHODREF) {
        mention(linker, pool_member(class_file, index).owner, false);
        if (tag != CONSTANT_FIELDREF)
            link_call(linker, pool_member(class_file, index));
    } else if (tag == CONSTANT_METHOD_HANDLE && nesting < MAX_NESTING) {
        cursor_u8(&body);
        link_constant(linker, cursor_u16(&body), false, nesting + 1);
    } else if ((tag == CONSTANT_INVOKE_DYNAMIC || tag == CONSTANT_DYNAMIC) && nesting < MAX_NESTING) {
        uint16_t bootstrap;
        mention_all(linker, pool_member(class_file, index).descriptor);
        for (Cursor arguments = constant_bootstrap(&linker->constants, index, &bootstrap);
             arguments.left > 0;)
            link_constant(linker, cursor_u16(&arguments), false, nesting + 1);
    }
}

static void link_store(MemberRef reference, void *context) {
    Linker *linker = context;
    uint32_t field = resolve_field(linker, reference);
    if (field != NOT_IN_GRAPH)
        push(&linker->graph->methods[linker->method].stores, field);
}

static void link_code(Linker *linker, const Code *code) {
    Instruction instruction;
    for (uint32_t offset = 0; instruction_at(code, offset, &instruction); offset += instruction.length) {
        uint16_t constant = instruction_constant(&instruction);
        uint8_t opcode = instruction.opcode;
        if (constant != 0)
            link_constant(linker, constant, opcode == OP_LDC || opcode == OP_LDC_W, 0);
        if (opcode == OP_GETSTATIC || opcode == OP_GETFIELD)
            link_read(linker, pool_member(linker->class_file, constant), opcode == OP_GETSTATIC);
    }
    for (Cursor handlers = code->handlers; handlers.left > 0;) {
        cursor_take(&handlers, 6);
        link_constant(linker, cursor_u16(&handlers), false, 0);
    }
}

static void link_declared_type(Linker *linker, PartKind kind, Text descriptor) {
    bool in_method = linker->method != NOT_IN_GRAPH;
    uint32_t flags = in_method ? linker->graph->methods[linker->method].flags : 0;
    for (GraphClass *type; (type = next_class_in(linker, &descriptor));) {
        /* A framework makes the arguments of a test, and acts on its annotations, for that test alone. */
        if (flags & PRINT_TEST) {
            push(&type->mentioned_by, linker->method);
            push(&type->reflected_by, linker->method);
        } else if (kind == PART_ANNOTATION) {
            push(&type->annotated_with, linker->owner);
        } else if (!in_method || (flags & (PRINT_ANNOTATED | ACC_ABSTRACT))) {
            push(&type->held_by, linker->owner);
        }
    }
}

static void link_part(PartKind kind, uint32_t value, void *context) {
    Linker *linker = context;
    if (kind == PART_TYPE || kind == PART_ANNOTATION)
        link_declared_type(linker, kind, pool_utf8(linker->class_file, value));
}

static void link_member(Linker *linker, const Member *member) {
    link_declared_type(linker, PART_TYPE, member->descriptor);
    declaration_walk(linker->class_file, member->attributes, link_part, linker);
}

void graph_link(ClassGraph *graph, const ClassFile *class_file) {
    Linker linker = {.graph = graph, .class_file = class_file, .method = NOT_IN_GRAPH};
    if (!constants_init(&linker.constants, class_file))
        out_of_memory();
    linker.owner = graph_add_class(graph, class_text(&linker, class_file->name));
    declaration_walk(class_file, class_file->attributes, link_part, &linker);
    for (uint32_t i = 0; i < class_file->field_count; i++)
        link_member(&linker, &class_file->fields[i]);
    for (uint32_t i = 0; i < class_file->method_count; i++) {
        linker.method = add_method(&linker, &class_file->methods[i]);
        link_member(&linker, &class_file->methods[i]);
        Code code;
        if (method_code(class_file, &class_file->methods[i], &code))
            link_code(&linker, &code);
        stores_walk(class_file, &class_file->methods[i], ALL_STORES, link_store, &linker);
    }
    linker_release(&linker);
}

uint32_t graph_link_class(ClassGraph *graph, Text internal_name) {
    Linker linker = {.graph = graph};
    uint32_t found = find_class(&linker, internal_name);
    linker_release(&linker);
    return found;
}

uint32_t graph_link_field(ClassGraph *graph, MemberRef field) {
    Linker linker = {.graph = graph};
    uint32_t found = resolve_field(&linker, field);
    linker_release(&linker);
    return found;
}

bool graph_link_call(ClassGraph *graph, MemberRef call, bool dispatched, IdList *targets) {
    Linker linker = {.graph = graph};
    uint32_t owner = find_class(&linker, call.owner);
    uint32_t named = owner == NOT_IN_GRAPH ? owner : resolve_call(&linker, owner, call);
    if (named != NOT_IN_GRAPH)
        id_list_push(targets, named);
    /* Through a library's type, a call could go to most of the project. */
    IdList heirs = dispatched && owner != NOT_IN_GRAPH && graph->classes[owner].on_disk
                       ? graph_subtypes(graph, owner)
                       : (IdList){0};
    Text name = name_text(&linker, call.name), descriptor = descriptor_text(&linker, call.descriptor);
    for (size_t i = 1; i < heirs.count; i++) {
        uint32_t target = graph_find_method(graph, heirs.ids[i], name, descriptor);
        if (target != NOT_IN_GRAPH)
            id_list_push(targets, target);
    }
    id_list_release(&heirs);
    linker_release(&linker);
    return named != NOT_IN_GRAPH;
}
