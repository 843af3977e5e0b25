#include "frameworks/common/picks.h"

#include "jvm/java_arrays.h"

#include <stdlib.h>

static int compare_picks(const void *left, const void *right) {
    const Pick *a = left, *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->index > b->index) - (a->index < b->index);
}

void picks_sort(Pick *picks, size_t count) {
    qsort(picks, count, sizeof *picks, compare_picks);
}

bool picks_change_nothing(const Pick *picks, size_t count, jsize length) {
    for (size_t i = 0; i < count; i++)
        if (picks[i].index != (jsize)i)
            return false;
    return count == (size_t)length;
}

static jobject new_list(JNIEnv *jni) {
    jclass type = (*jni)->FindClass(jni, "java/util/ArrayList");
    jmethodID constructor = type ? (*jni)->GetMethodID(jni, type, "<init>", "()V") : NULL;
    jobject list = constructor ? (*jni)->NewObject(jni, type, constructor) : NULL;
    bool threw = java_threw(jni);
    java_forget(jni, type);
    return threw ? NULL : list;
}

jobject picks_as_list(JNIEnv *jni, jobjectArray elements, const Pick *picks, size_t count) {
    jobject list = new_list(jni);
    for (size_t i = 0; list && i < count; i++) {
        jobject element = java_element(jni, elements, picks[i].index);
        if (!element || !java_call_boolean(jni, list, "add", "(" JAVA_OBJECT ")Z", element))
            list = NULL;
        java_forget(jni, element);
    }
    return list;
}

bool collection_refill(JNIEnv *jni, jobject collection, jobject list) {
    if (!list || !java_call_void(jni, collection, "clear", "()V"))
        return false;
    return java_call_boolean(jni, collection, "addAll", "(Ljava/util/Collection;)Z", list) ||
           java_call_boolean(jni, list, "isEmpty", "()Z");
}
