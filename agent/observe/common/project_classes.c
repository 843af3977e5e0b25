#include "observe/common/project_classes.h"

#include "base/hash.h"
#include "classfile/classfile.h"
#include "observe/common/word_map.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static WordMap known;

static uint64_t method_key(Text class_name, Text name, Text descriptor) {
    return hash_text(descriptor, hash_text(name, hash_text(class_name, 0)));
}

static bool put(uint64_t key, uint64_t value) {
    pthread_mutex_lock(&lock);
    bool added = word_map_put(&known, key, value);
    pthread_mutex_unlock(&lock);
    return added;
}

static uint64_t get(uint64_t key) {
    pthread_mutex_lock(&lock);
    uint64_t value = word_map_get(&known, key);
    pthread_mutex_unlock(&lock);
    return value;
}

bool project_classes_add(Text class_name, Cursor class_bytes) {
    uint64_t key = hash_text(class_name, 0);
    bool added = put(key, 1);
    ClassFile class_file;
    Error ignored;
    if (classfile_parse(&class_file, class_bytes.at, class_bytes.left, &ignored)) {
        for (Cursor rest = class_file.interfaces; rest.left > 0;)
            added &= put(++key, hash_text(pool_class_name(&class_file, cursor_u16(&rest)), 0));
        added &= put(++key, hash_text(class_file.super_name, 0));
    }
    classfile_release(&class_file);
    return added;
}

bool project_class_supertype(uint64_t class_key, uint32_t index, uint64_t *supertype_key) {
    return (*supertype_key = get(class_key + 1 + index)) != 0;
}

bool project_methods_add(Text class_name, Text name, Text descriptor, uint32_t id) {
    return put(method_key(class_name, name, descriptor), id);
}

bool project_classes_have(Text class_name) {
    return get(hash_text(class_name, 0)) != 0;
}

static uint64_t dependency_key(Text class_name) {
    return hash_text(class_name, 1);
}

void dependency_classes_add(Text class_name) {
    (void)put(dependency_key(class_name), 1);
}

bool dependency_classes_have(Text class_name) {
    return get(dependency_key(class_name)) != 0;
}

uint32_t project_method_id(Text class_name, Text name, Text descriptor) {
    return (uint32_t)get(method_key(class_name, name, descriptor));
}
