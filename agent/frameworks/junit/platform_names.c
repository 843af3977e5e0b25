#include "frameworks/junit/platform_names.h"

#include "format/records.h"
#include "frameworks/junit/descriptors.h"
#include "frameworks/junit/jupiter_order.h"
#include "frameworks/junit/methodless.h"
#include "jvm/java_arrays.h"

static bool has_marker_tag(JNIEnv *jni, jobject descriptor) {
    jobjectArray tags = java_to_array(jni, java_call(jni, descriptor, "getTags", "()Ljava/util/Set;"));
    Buffer name = {0};
    bool found = false;
    for (jsize i = 0, count = java_length(jni, tags); i < count && !found; i++) {
        jobject tag = java_element(jni, tags, i);
        buffer_clear(&name);
        found = java_append_result(jni, tag, "getName", &name) && spells_marker(buffer_as_text(&name));
        java_forget(jni, tag);
    }
    buffer_release(&name);
    return found;
}

DescriptorKind platform_describe(JNIEnv *jni, jobject descriptor, Label *label) {
    label->flags = has_marker_tag(jni, descriptor) ? SCOPE_ALWAYS : 0;
    jobject source = platform_source(jni, descriptor);
    if (java_class_is(jni, source, PLATFORM_SOURCES "MethodSource;")) {
        bool named = platform_append_class(jni, descriptor, &label->name);
        buffer_u8(&label->name, '#');
        named = named && java_append_result(jni, source, "getMethodName", &label->name);
        return named ? DESCRIBES_TEST : DESCRIBES_UNKNOWN;
    }
    if (!java_call_boolean(jni, descriptor, "isContainer", "()Z"))
        return methodless_label(jni, descriptor, label) ? DESCRIBES_TEST : DESCRIBES_UNKNOWN;
    if (!java_class_is(jni, source, PLATFORM_SOURCES "ClassSource;"))
        return DESCRIBES_GROUP;
    label->flags |= class_order_flags(jni, descriptor);
    return platform_append_class(jni, descriptor, &label->name) ? DESCRIBES_CLASS : DESCRIBES_UNKNOWN;
}
