#include "select/declared_tests.h"

#include "classfile/classfile.h"
#include "model/suite.h"
#include "support/memory.h"

#include <stdlib.h>

static void add_name(const ProgramClass *type, Text method, NameTable *names) {
    if (!type->on_disk || !type->among_tests || (type->flags & (ACC_ABSTRACT | ACC_INTERFACE)))
        return;
    char *name = format_string("%s#%.*s", type->name, TEXT_ARGS(method));
    name_table_add(names, text_of(name));
    free(name);
}

static void add_own_and_inherited(const Program *program, uint32_t class_index, NameTable *names) {
    IdList types = program_supertypes(program, class_index);
    for (size_t i = 0; i < types.count; i++) {
        const ProgramClass *type = &program->classes[types.ids[i]];
        for (size_t j = 0; j < type->methods.count && type->among_tests; j++) {
            const ProgramMethod *method = &program->methods[type->methods.ids[j]];
            if (method->on_disk && (method->flags & PRINT_TEST))
                add_name(&program->classes[class_index], method->name, names);
        }
    }
    id_list_release(&types);
}

void tests_added(const Changes *changes, const Program *program, NameTable *names) {
    for (const Change *change = changes->changes; change < changes->changes + changes->count; change++) {
        bool is_class = change->print.kind == PRINT_CLASS;
        if (change->kind == CHANGE_REMOVED || change->with_class ||
            !(is_class || (change->print.flags & PRINT_TEST)))
            continue;
        IdList heirs = program_subtypes(program, program_find_class(program, change->class_name));
        for (size_t i = 0; i < heirs.count; i++) {
            if (is_class)
                add_own_and_inherited(program, heirs.ids[i], names);
            else
                add_name(&program->classes[heirs.ids[i]], change->print.name, names);
        }
        id_list_release(&heirs);
    }
}

bool test_is_removed(const Program *program, const char *name) {
    Text class_name = class_of_test(name);
    uint32_t class_index = program_find_class(program, class_name);
    if (class_index == NOT_IN_PROGRAM || name[class_name.length] != '#')
        return false;
    bool was_there = false, is_there = false;
    IdList types = program_supertypes(program, class_index);
    for (size_t i = 0; i < types.count; i++) {
        const IdList *methods = &program->classes[types.ids[i]].methods;
        for (size_t j = 0; j < methods->count; j++) {
            const ProgramMethod *method = &program->methods[methods->ids[j]];
            bool named = text_is(method->name, name + class_name.length + 1);
            was_there |= named && (method->flags & PRINT_TEST);
            is_there |= named && method->on_disk;
        }
    }
    id_list_release(&types);
    return was_there && !is_there;
}
