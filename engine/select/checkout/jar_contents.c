#include "select/checkout/jar_contents.h"

#include "base/path.h"
#include "fingerprint/outline.h"
#include "support/memory.h"
#include "support/parallel.h"

#include <ctype.h>
#include <stdlib.h>

static bool list_entry(const Entry *entry, void *context, Error *error) {
    (void)error;
    static const char *const JDK_SERVICES[] = {"META-INF/services/com.sun.", "META-INF/services/java.",
                                               "META-INF/services/javax.", "META-INF/services/jdk.",
                                               "META-INF/services/sun."};
    JarContents *jar = context;
    Text name = entry_public_name(entry->name), directory = path_parent(name);
    jar->serves_jdk |= text_starts_with_any(name, JDK_SERVICES, sizeof JDK_SERVICES / sizeof *JDK_SERVICES);
    if (text_ends_with(name, ".class"))
        name_table_add(&jar->classes, name);
    if (outline_covers_contents(name))
        return true;
    if (!text_ends_with(name, ".class") || directory.length == 0)
        name_table_add(&jar->files, name);
    else
        name_table_add(&jar->packages, directory);
    for (; directory.length > 0; directory = path_parent(directory))
        name_table_add(&jar->files, directory);
    return true;
}

JarContents *jars_open(Jars *jars, const char *path) {
    uint32_t next = jars->paths.count, index = name_table_add(&jars->paths, text_of(path));
    if (index == next) {
        RESERVE(jars->all, jars->capacity, (size_t)index + 1);
        JarContents *jar = jars->all[index] = NEW_ARRAY(JarContents, 1);
        Error ignored;
        jar->path = name_table_name(&jars->paths, index);
        jar->is_unreadable =
            !entries_walk(path, (EntryOptions){.scheme = FINGERPRINT_SCHEME}, list_entry, jar, &ignored);
    }
    return jars->all[index];
}

void jars_release(Jars *jars) {
    for (uint32_t i = 0; i < jars->paths.count; i++) {
        name_table_release(&jars->all[i]->packages);
        name_table_release(&jars->all[i]->classes);
        name_table_release(&jars->all[i]->files);
        name_table_release(&jars->all[i]->named);
        free(jars->all[i]);
    }
    free((void *)jars->all);
    name_table_release(&jars->paths);
    *jars = (Jars){0};
}

static bool is_in_name(unsigned char c) {
    return isalnum(c) || c == '/' || c == '.' || c == '_' || c == '$' || c >= 0x80;
}

/* In a descriptor, primitive types and an L come before the name. */
static void add_package_of(char *name, bool ends_as_type, NameTable *packages) {
    size_t primitives = strspn(name, "BCDFIJSZ");
    if (ends_as_type && name[primitives] == 'L')
        name += primitives + 1;
    Text package = path_parent(text_of(name));
    if (package.length > 0)
        name_table_add(packages, package);
}

void class_add_named_packages(const ClassFile *class_file, NameTable *packages) {
    char name[UINT16_MAX + 1];
    for (uint32_t index = 1; index < class_file->pool_count; index++) {
        Text text = pool_utf8(class_file, index);
        for (size_t at = 0, length = 0; at <= text.length; at++) {
            char next = at < text.length ? text.chars[at] : ' ';
            if (is_in_name((unsigned char)next)) {
                name[length++] = next == '.' ? '/' : next;
            } else if (length > 0) {
                name[length] = '\0';
                add_package_of(name, next == ';' || next == '<', packages);
                length = 0;
            }
        }
    }
}

/* A class that does not parse does not load either. */
static bool scan_entry(const Entry *entry, void *packages, Error *error) {
    ClassFile class_file;
    if (classfile_parse(&class_file, entry->class_bytes.chars, entry->class_bytes.length, error))
        class_add_named_packages(&class_file, packages);
    classfile_release(&class_file);
    return true;
}

static void find_named(size_t index, void *jars) {
    JarContents *jar = ((JarContents **)jars)[index];
    Error ignored;
    if (!jar->has_named)
        jar->is_unreadable |=
            !entries_walk(jar->path, (EntryOptions){FINGERPRINT_SCHEME, .with_classes = true}, scan_entry,
                          &jar->named, &ignored);
    jar->has_named = true;
}

void jars_find_named(JarContents **jars, size_t count) {
    parallel_for(count, find_named, (void *)jars);
}
