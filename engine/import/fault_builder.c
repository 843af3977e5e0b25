#include "import/fault_builder.h"

#include "support/memory.h"

#include <stdlib.h>

/* Spock names a test by its feature's text, and PIT by the method that it compiles to: $spock_feature_0_1. */
static bool is_feature_method(const char *name) {
    static const char PREFIX[] = "$spock_feature_";
    return text_starts_with(text_of(name), PREFIX) &&
           !name[strlen(PREFIX) + strspn(name + strlen(PREFIX), "0123456789_")];
}

static void add_aliases(FaultBuilder *builder, const Recording *recording, uint32_t test) {
    const char *name = builder->suite->tests[test].name;
    const Scope *scope = scope_named(&recording->tests, name);
    IdSet methods = scope ? scope_all_used(scope, USE_METHODS) : (IdSet){0};
    for (uint32_t i = 0; i < methods.count; i++) {
        const char *method = recording->tree->methods[methods.ids[i]].name;
        if (!is_feature_method(method))
            continue;
        char *alias = format_string("%.*s#%s", (int)strcspn(name, "#"), name, method);
        if (name_table_add(&builder->aliases, text_of(alias)) == builder->alias_tests.count)
            id_list_push(&builder->alias_tests, test);
        free(alias);
    }
    id_set_release(&methods);
}

FaultBuilder fault_builder_start(const Input *input) {
    const Suite *suite = &input->suite;
    FaultBuilder builder = {.suite = suite,
                            .by_test = NEW_ARRAY(IdList, suite->test_count),
                            .by_class = NEW_ARRAY(IdList, suite->class_count)};
    suite_index_names(suite, &builder.test_names);
    for (uint32_t i = 0; i < suite->class_count; i++)
        name_table_add(&builder.class_names, text_of(suite->classes[i].name));
    for (uint32_t test = 0; !input->is_matrix && test < suite->test_count; test++)
        add_aliases(&builder, &input->recording, test);
    return builder;
}

bool fault_builder_has_class(const FaultBuilder *builder, Text name) {
    return name_table_find(&builder->class_names, name) != NAME_NOT_FOUND;
}

static IdList *list_of(FaultBuilder *builder, Text name) {
    uint32_t index = name_table_find(&builder->test_names, name);
    if (index != NAME_NOT_FOUND)
        return &builder->by_test[index];
    index = name_table_find(&builder->aliases, name);
    if (index != NAME_NOT_FOUND)
        return &builder->by_test[builder->alias_tests.ids[index]];
    index = name_table_find(&builder->class_names, name);
    return index == NAME_NOT_FOUND ? NULL : &builder->by_class[index];
}

void fault_builder_add(FaultBuilder *builder, Text test_or_class, Text fault) {
    IdList *list = test_or_class.length ? list_of(builder, test_or_class) : NULL;
    if (list) {
        id_list_push(list, name_table_add(&builder->fault_names, fault));
        return;
    }
    name_table_add(&builder->unplaced_faults, fault);
    if (test_or_class.length)
        name_table_add(&builder->unknown_tests, test_or_class);
}

static void inherit_from_classes(FaultBuilder *builder, uint32_t test) {
    const Suite *suite = builder->suite;
    for (uint32_t at = suite->tests[test].class_index; at != NO_CLASS; at = suite->classes[at].parent) {
        const IdList *list = list_of(builder, text_of(suite->classes[at].name));
        for (size_t i = 0; list != &builder->by_test[test] && i < list->count; i++)
            id_list_push(&builder->by_test[test], list->ids[i]);
    }
}

void fault_builder_finish(FaultBuilder *builder, Faults *faults) {
    uint32_t test_count = builder->suite->test_count;
    *faults = (Faults){NEW_ARRAY(IdSet, test_count), test_count, builder->fault_names.count,
                       builder->fault_names, 0};
    builder->fault_names = (NameTable){0};
    for (uint32_t test = 0; test < test_count; test++)
        inherit_from_classes(builder, test);
    for (uint32_t test = 0; test < test_count; test++)
        faults->found_by[test] = id_list_take_set(&builder->by_test[test]);
    for (uint32_t i = 0; i < builder->unplaced_faults.count; i++) {
        Text name = text_of(name_table_name(&builder->unplaced_faults, i));
        faults->unplaced += name_table_find(&faults->names, name) == NAME_NOT_FOUND;
    }
}

void fault_builder_release(FaultBuilder *builder) {
    for (uint32_t i = 0; i < builder->suite->test_count; i++)
        id_list_release(&builder->by_test[i]);
    for (uint32_t i = 0; i < builder->suite->class_count; i++)
        id_list_release(&builder->by_class[i]);
    free(builder->by_test);
    free(builder->by_class);
    id_list_release(&builder->alias_tests);
    name_table_release(&builder->aliases);
    name_table_release(&builder->test_names);
    name_table_release(&builder->class_names);
    name_table_release(&builder->fault_names);
    name_table_release(&builder->unknown_tests);
    name_table_release(&builder->unplaced_faults);
}
