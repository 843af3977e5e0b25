#include "project/test_classes.h"

#include "base/file.h"
#include "base/table.h"
#include "classfile/names.h"

#include <limits.h>
#include <stdio.h>

/* Ends the search in class files that name each other as supertypes. */
enum { MOST_CLASSES_READ = 200 };

struct ClassAnswer {
    UT_hash_handle hh;
    bool is_test;
    char name[];
};

static bool class_uses_test_framework(const ClassFile *class_file) {
    static const char *const packages[] = {"org/junit/",  "junit/framework/", "org/testng/",
                                           "spock/lang/", "net/jqwik/api/",   "io/kotest/"};
    for (uint32_t index = 1; index < class_file->pool_count; index++) {
        Text text = pool_utf8(class_file, index);
        if (text_starts_with(text, "L"))
            text = (Text){text.chars + 1, text.length - 1};
        for (size_t i = 0; i < sizeof packages / sizeof *packages; i++)
            if (text_starts_with(text, packages[i]))
                return true;
    }
    return false;
}

bool class_file_path(const char *directory, Text class_name, char *path) {
    Buffer name = {0};
    append_java_text(&name, class_name);
    bool fits = !name.failed && snprintf(path, PATH_MAX, "%s/%.*s.class", directory,
                                         TEXT_ARGS(buffer_as_text(&name))) < PATH_MAX;
    buffer_release(&name);
    return fits;
}

typedef struct {
    const char *directory;
    int classes_left;
} Search;

static bool leads_to_framework(Search *search, Text class_name, bool with_members);

static bool any_member_leads_to_framework(Search *search, const ClassFile *class_file) {
    Cursor table;
    if (!attributes_find(class_file, class_file->attributes, "InnerClasses", &table))
        return false;
    for (uint32_t count = cursor_u16(&table); count > 0; count--) {
        Text inner = pool_class_name(class_file, cursor_u16(&table));
        Text outer = pool_class_name(class_file, cursor_u16(&table));
        cursor_u32(&table);
        if (text_equal(outer, class_file->name) && leads_to_framework(search, inner, true))
            return true;
    }
    return false;
}

static bool leads_to_framework(Search *search, Text class_name, bool with_members) {
    char *path = search->classes_left-- > 0 ? malloc(PATH_MAX) : NULL;
    Buffer bytes = {0};
    ClassFile class_file = {0};
    Error ignored;
    bool found = false;
    if (path && class_file_path(search->directory, class_name, path) && file_read(path, &bytes, &ignored) &&
        classfile_parse(&class_file, bytes.bytes, bytes.length, &ignored)) {
        found = class_uses_test_framework(&class_file) ||
                leads_to_framework(search, class_file.super_name, false);
        for (Cursor interfaces = class_file.interfaces; interfaces.left > 0 && !found;)
            found = leads_to_framework(search, pool_class_name(&class_file, cursor_u16(&interfaces)), false);
        found = found || (with_members && any_member_leads_to_framework(search, &class_file));
    }
    classfile_release(&class_file);
    buffer_release(&bytes);
    free(path);
    return found;
}

static Text top_level_name(Text class_name) {
    const char *slash = text_find_last(class_name, '/');
    size_t length = slash ? (size_t)(slash - class_name.chars) + 2 : 1;
    while (length < class_name.length && class_name.chars[length] != '$')
        length++;
    return (Text){class_name.chars, length < class_name.length ? length : class_name.length};
}

bool is_test_class(const char *directory, Text class_name, ClassAnswer **cache) {
    Text top = top_level_name(class_name);
    ClassAnswer *answer;
    HASH_FIND(hh, *cache, top.chars, (unsigned)top.length, answer);
    if (answer)
        return answer->is_test;
    bool is_test = leads_to_framework(&(Search){directory, MOST_CLASSES_READ}, top, true);
    if ((answer = malloc(sizeof *answer + top.length))) {
        answer->is_test = is_test;
        memcpy(answer->name, top.chars, top.length);
        HASH_ADD_KEYPTR(hh, *cache, answer->name, (unsigned)top.length, answer);
        if (!table_added(answer))
            free(answer);
    }
    return is_test;
}

void class_answers_release(ClassAnswer **cache) {
    TABLE_FREE(*cache);
}
