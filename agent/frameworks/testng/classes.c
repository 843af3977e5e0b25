#include "frameworks/testng/classes.h"

#include "base/hash.h"
#include "frameworks/testng/names.h"
#include "jvm/java_arrays.h"

#include <regex.h>

typedef enum { IN_GROUP, NEEDS_GROUP, NEEDS_CLASS } Relation;

typedef struct {
    uint32_t class_index;
    Relation relation;
    size_t name; /* an offset in `names`: of a group, a pattern of groups, or a class */
} Mention;

static TestNgClass *classes_of(const TestNgClasses *classes, size_t *count) {
    *count = classes->classes.length / sizeof(TestNgClass);
    return (TestNgClass *)(void *)classes->classes.bytes;
}

static Mention *mentions_of(const TestNgClasses *classes, size_t *count) {
    *count = classes->mentions.length / sizeof(Mention);
    return (Mention *)(void *)classes->mentions.bytes;
}

static const char *name_of(const TestNgClasses *classes, const Mention *mention) {
    return (const char *)classes->names.bytes + mention->name;
}

const TestNgClass *testng_class_at(const TestNgClasses *classes, size_t index) {
    size_t count;
    const TestNgClass *all = classes_of(classes, &count);
    return index < count ? &all[index] : NULL;
}

const TestNgClass *testng_class_of_method(const TestNgClasses *classes, size_t method) {
    uint32_t index;
    memcpy(&index, classes->method_classes.bytes + method * sizeof index, sizeof index);
    return testng_class_at(classes, index);
}

/* From the end, since a class's methods mostly come together. */
static TestNgClass *find_class(const TestNgClasses *classes, uint64_t name_hash) {
    size_t count;
    TestNgClass *all = classes_of(classes, &count);
    while (count > 0 && all[count - 1].name_hash != name_hash)
        count--;
    return count ? &all[count - 1] : NULL;
}

static void mention(TestNgClasses *classes, uint32_t class_index, Relation relation, Text name) {
    const char *dot = text_find_last(name, '.');
    if (relation == NEEDS_CLASS)
        name.length = dot ? (size_t)(dot - name.chars) : 0;
    size_t count;
    const Mention *all = mentions_of(classes, &count);
    for (; count > 0 && all[count - 1].class_index == class_index; count--)
        if (all[count - 1].relation == relation && text_is(name, name_of(classes, &all[count - 1])))
            return;
    Mention added = {class_index, relation, classes->names.length};
    buffer_append_text(&classes->names, name);
    buffer_u8(&classes->names, '\0');
    classes->mentions.failed |= classes->names.failed;
    buffer_append(&classes->mentions, &added, sizeof added);
}

/* Returns whether there was any. */
static bool mention_all(JNIEnv *jni, TestNgClasses *classes, uint32_t class_index, Relation relation,
                        jobjectArray names) {
    jsize count = java_length(jni, names);
    Buffer name = {0};
    for (jsize i = 0; i < count; i++) {
        jobject string = java_element(jni, names, i);
        buffer_clear(&name);
        classes->mentions.failed |= !java_append_string(jni, string, &name);
        mention(classes, class_index, relation, buffer_as_text(&name));
        java_forget(jni, string);
    }
    buffer_release(&name);
    java_forget(jni, names);
    return count > 0;
}

static TestNgClass *class_for(JNIEnv *jni, TestNgClasses *classes, jobject method) {
    Buffer name = {0};
    bool named = testng_class_name(jni, method, &name);
    TestNgClass class = {hash_text(buffer_as_text(&name), 0), false,
                         (uint32_t)(classes->classes.length / sizeof class)};
    buffer_release(&name);
    if (named && !find_class(classes, class.name_hash))
        buffer_append(&classes->classes, &class, sizeof class);
    return named ? find_class(classes, class.name_hash) : NULL;
}

bool testng_classes_add(JNIEnv *jni, TestNgClasses *classes, jobject method) {
    TestNgClass *class = class_for(jni, classes, method);
    if (!class)
        return false;
    uint32_t index = class->unit;
    buffer_append(&classes->method_classes, &index, sizeof index);
    const char *const strings = "()[" JAVA_STRING;
    mention_all(jni, classes, index, IN_GROUP, java_call(jni, method, "getGroups", strings));
    class->ordered |= mention_all(jni, classes, index, NEEDS_GROUP,
                                  java_call(jni, method, "getGroupsDependedUpon", strings));
    class->ordered |= mention_all(jni, classes, index, NEEDS_CLASS,
                                  java_call(jni, method, "getMethodsDependedUpon", strings));
    class->ordered |= java_call_int(jni, method, "getPriority", "()I") != 0;
    return !classes->method_classes.failed && !classes->mentions.failed;
}

static void join(TestNgClasses *classes, uint32_t a, uint32_t b) {
    size_t count;
    TestNgClass *all = classes_of(classes, &count);
    uint32_t kept = all[a].unit, merged = all[b].unit;
    all[a].ordered = all[b].ordered = true;
    for (size_t i = 0; kept != merged && i < count; i++)
        if (all[i].unit == merged)
            all[i].unit = kept;
}

static bool matches_whole(const regex_t *pattern, const char *text) {
    regmatch_t match;
    return regexec(pattern, text, 1, &match, 0) == 0 && match.rm_so == 0 && text[match.rm_eo] == '\0';
}

/* A pattern that POSIX cannot read is taken to match every group, which only keeps more together. */
static void join_groups(TestNgClasses *classes, const Mention *need) {
    const char *wanted = name_of(classes, need);
    regex_t pattern;
    bool compiled = !strchr(wanted, '\\') && regcomp(&pattern, wanted, REG_EXTENDED) == 0;
    size_t count;
    const Mention *all = mentions_of(classes, &count);
    for (size_t i = 0; i < count; i++) {
        const char *group = name_of(classes, &all[i]);
        if (all[i].relation == IN_GROUP &&
            (!compiled || strcmp(group, wanted) == 0 || matches_whole(&pattern, group)))
            join(classes, need->class_index, all[i].class_index);
    }
    if (compiled)
        regfree(&pattern);
}

void testng_classes_link(TestNgClasses *classes) {
    size_t count, class_count;
    const Mention *all = mentions_of(classes, &count);
    const TestNgClass *first = classes_of(classes, &class_count);
    for (size_t i = 0; i < count; i++) {
        const TestNgClass *needed =
            all[i].relation == NEEDS_CLASS
                ? find_class(classes, hash_text(text_of(name_of(classes, &all[i])), 0))
                : NULL;
        if (needed)
            join(classes, all[i].class_index, (uint32_t)(needed - first));
        else if (all[i].relation == NEEDS_GROUP)
            join_groups(classes, &all[i]);
    }
}

void testng_classes_release(TestNgClasses *classes) {
    buffer_release(&classes->names);
    buffer_release(&classes->classes);
    buffer_release(&classes->method_classes);
    buffer_release(&classes->mentions);
}
