#include "select/program.h"

#include "support/memory.h"

#include <stdlib.h>

static Text member_key(Program *program, uint32_t owner, Text name, Text descriptor) {
    buffer_clear(&program->key);
    buffer_append_text(&program->key, text_of(program->classes[owner].name));
    buffer_u8(&program->key, '.');
    buffer_append_text(&program->key, name);
    buffer_append_text(&program->key, descriptor);
    if (program->key.failed)
        out_of_memory();
    return buffer_as_text(&program->key);
}

uint32_t program_add_class(Program *program, Text name) {
    uint32_t next = program->class_names.count, index = name_table_add(&program->class_names, name);
    if (index == next) {
        RESERVE(program->classes, program->class_capacity, index + 1);
        program->classes[index] = (ProgramClass){.name = name_table_name(&program->class_names, index)};
    }
    return index;
}

uint32_t program_add_method(Program *program, uint32_t owner, Text name, Text descriptor) {
    Text key = member_key(program, owner, name, descriptor);
    uint32_t next = program->method_names.count, index = name_table_add(&program->method_names, key);
    if (index != next)
        return index;
    const char *stored = name_table_name(&program->method_names, index) + key.length - descriptor.length;
    RESERVE(program->methods, program->method_capacity, index + 1);
    program->methods[index] = (ProgramMethod){.owner = owner,
                                              .name = {stored - name.length, name.length},
                                              .descriptor = {stored, descriptor.length}};
    id_list_push(&program->classes[owner].methods, index);
    if (text_is(name, "<init>"))
        id_list_push(&program->classes[owner].constructors, index);
    return index;
}

uint32_t program_add_field(Program *program, uint32_t owner, Text name) {
    uint32_t next = program->field_names.count;
    uint32_t index = name_table_add(&program->field_names, member_key(program, owner, name, text_of("")));
    if (index == next) {
        RESERVE(program->fields, program->field_capacity, index + 1);
        program->fields[index] =
            (ProgramField){.owner = owner, .name = name_table_name(&program->field_names, index)};
    }
    return index;
}

uint32_t program_find_class(const Program *program, Text name) {
    return name_table_find(&program->class_names, name);
}

uint32_t program_find_method(Program *program, uint32_t owner, Text name, Text descriptor) {
    return name_table_find(&program->method_names, member_key(program, owner, name, descriptor));
}

static uint32_t resolve(Program *program, const NameTable *members, uint32_t owner, Text name,
                        Text descriptor) {
    uint32_t found = name_table_find(members, member_key(program, owner, name, descriptor));
    if (found != NOT_IN_PROGRAM || !program->classes[owner].on_disk)
        return found;
    IdList types = program_supertypes(program, owner);
    for (size_t i = 1; i < types.count && found == NOT_IN_PROGRAM; i++)
        found = name_table_find(members, member_key(program, types.ids[i], name, descriptor));
    id_list_release(&types);
    return found;
}

uint32_t program_resolve_method(Program *program, uint32_t owner, Text name, Text descriptor) {
    return resolve(program, &program->method_names, owner, name, descriptor);
}

uint32_t program_resolve_field(Program *program, uint32_t owner, Text name) {
    return resolve(program, &program->field_names, owner, name, text_of(""));
}

static void push_once(IdList *list, uint32_t id) {
    for (size_t i = 0; i < list->count; i++)
        if (list->ids[i] == id)
            return;
    id_list_push(list, id);
}

static IdList relatives(const Program *program, uint32_t class_index, bool upward) {
    IdList found = {0};
    id_list_push(&found, class_index);
    for (size_t i = 0; i < found.count; i++) {
        const ProgramClass *type = &program->classes[found.ids[i]];
        const IdList *next = upward ? &type->supertypes : &type->subtypes;
        for (size_t j = 0; j < next->count; j++)
            push_once(&found, next->ids[j]);
    }
    return found;
}

IdList program_supertypes(const Program *program, uint32_t class_index) {
    return relatives(program, class_index, true);
}

IdList program_subtypes(const Program *program, uint32_t class_index) {
    return relatives(program, class_index, false);
}

static void release_class(ProgramClass *type) {
    IdList *lists[] = {&type->supertypes,   &type->subtypes,       &type->methods,
                       &type->constructors, &type->mentioned_by,   &type->reflected_by,
                       &type->shared_with,  &type->annotated_with, &type->held_by};
    for (size_t i = 0; i < sizeof lists / sizeof(IdList *); i++)
        id_list_release(lists[i]);
}

void program_release(Program *program) {
    for (uint32_t i = 0; i < program->class_names.count; i++)
        release_class(&program->classes[i]);
    for (uint32_t i = 0; i < program->method_names.count; i++) {
        id_list_release(&program->methods[i].stores);
        id_list_release(&program->methods[i].callees);
        id_list_release(&program->methods[i].callers);
    }
    for (uint32_t i = 0; i < program->field_names.count; i++)
        id_list_release(&program->fields[i].readers);
    free(program->classes);
    free(program->methods);
    free(program->fields);
    name_table_release(&program->class_names);
    name_table_release(&program->method_names);
    name_table_release(&program->field_names);
    buffer_release(&program->key);
    *program = (Program){0};
}
