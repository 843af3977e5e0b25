#include "select/graph/library.h"

#include "fingerprint/entries.h"
#include "select/graph/jimage.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct LibraryClass {
    Buffer bytes;
    ClassFile file;
    bool known;
    bool being_searched; /* only a damaged jar has a class above itself */
} LibraryClass;

static bool read_class(const Library *library, Text internal_name, Buffer *bytes) {
    char *entry = format_string("%.*s.class", TEXT_ARGS(internal_name));
    char *modules = format_string("%s/lib/modules", library->java_home);
    char *runtime = format_string("%s/%slib/rt.jar", library->java_home,
                                  text_ends_with(text_of(library->java_home), "/jre") ? "" : "jre/");
    bool found = jimage_read_class(modules, internal_name, bytes) || entry_read(runtime, entry, bytes);
    for (size_t i = 0; i < library->checkout->count && !found; i++)
        found = entry_read(library->checkout->parts[i].path, entry, bytes);
    free(runtime);
    free(modules);
    free(entry);
    return found;
}

static LibraryClass *class_named(Library *library, Text internal_name) {
    uint32_t next = library->names.count, index = name_table_add(&library->names, internal_name);
    if (index == next) {
        RESERVE(library->classes, library->capacity, (size_t)index + 1);
        LibraryClass *type = library->classes[index] = NEW_ARRAY(LibraryClass, 1);
        Error ignored;
        type->known = read_class(library, internal_name, &type->bytes) &&
                      classfile_parse(&type->file, type->bytes.bytes, type->bytes.length, &ignored);
    }
    return library->classes[index];
}

static bool declares(const ClassFile *file, Text name, Text descriptor) {
    for (uint32_t i = 0; descriptor.length == 0 && i < file->field_count; i++)
        if (text_equal(file->fields[i].name, name) && !(file->fields[i].access & ACC_PRIVATE))
            return true;
    const Member *method = classfile_find_method(file, name, descriptor);
    return method && !(method->access & (ACC_PRIVATE | ACC_ABSTRACT));
}

static bool may_pass_on(Library *library, Text internal_name, Text name, Text descriptor) {
    if (internal_name.length == 0)
        return false;
    LibraryClass *type = class_named(library, internal_name);
    if (!type->known || type->being_searched || declares(&type->file, name, descriptor))
        return true;
    type->being_searched = true;
    bool found = may_pass_on(library, type->file.super_name, name, descriptor);
    for (Cursor interfaces = type->file.interfaces; interfaces.left > 0 && !found;)
        found = may_pass_on(library, pool_class_name(&type->file, cursor_u16(&interfaces)), name, descriptor);
    type->being_searched = false;
    return found;
}

bool library_may_pass_on(Library *library, const char *class_name, Text name, Text descriptor) {
    char *internal_name = copy_string(class_name);
    for (char *dot = internal_name; (dot = strchr(dot, '.'));)
        *dot = '/';
    bool found = may_pass_on(library, text_of(internal_name), name, descriptor);
    free(internal_name);
    return found;
}

void library_release(Library *library) {
    for (uint32_t i = 0; i < library->names.count; i++) {
        classfile_release(&library->classes[i]->file);
        buffer_release(&library->classes[i]->bytes);
        free(library->classes[i]);
    }
    free((void *)library->classes);
    name_table_release(&library->names);
    *library = (Library){0};
}
