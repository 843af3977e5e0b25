#include "frameworks/junit/jupiter_order.h"

#include "frameworks/junit/annotations.h"
#include "frameworks/junit/descriptors.h"
#include "jvm/agent.h"
#include "jvm/java_arrays.h"

#define OPTIONAL "Ljava/util/Optional;"
#define INDEPENDENT "coppice.independent"

typedef enum {
    BINDS_NOTHING,   /* there is no orderer, or a random one */
    BINDS_SEQUENCE,  /* it only groups the classes that share an application, to save its restarts */
    BINDS_ANNOTATED, /* what has @Order */
    BINDS_ALL,
} Binding;

static bool is_declared_independent(JNIEnv *jni, jobject configuration) {
    jobject key = (*jni)->NewStringUTF(jni, INDEPENDENT);
    if (java_threw(jni) || !key)
        return false;
    jobject string = java_unwrap(jni, java_call(jni, configuration, "getRawConfigurationParameter",
                                                "(" JAVA_STRING ")" OPTIONAL, key));
    Buffer value = {0};
    bool independent = java_append_string(jni, string, &value) && text_is(buffer_as_text(&value), "true");
    buffer_release(&value);
    java_forget(jni, string);
    java_forget(jni, key);
    return independent;
}

static Binding binding_of(Text orderer) {
    if (text_is(orderer, "org.junit.jupiter.api.MethodOrderer$Random") ||
        text_is(orderer, "org.junit.jupiter.api.ClassOrderer$Random"))
        return BINDS_NOTHING;
    if (text_is(orderer, "org.junit.jupiter.api.MethodOrderer$OrderAnnotation") ||
        text_is(orderer, "org.junit.jupiter.api.ClassOrderer$OrderAnnotation"))
        return BINDS_ANNOTATED;
    /* Quarkus makes its orderer the default without being asked. */
    return text_starts_with(orderer, "io.quarkus.") ? BINDS_SEQUENCE : BINDS_ALL;
}

/* Another engine's descriptor has no such configuration, and an old Jupiter no default orderers. */
static Binding default_binding(JNIEnv *jni, jobject descriptor, const char *getter) {
    jobject configuration = java_field(jni, descriptor, "configuration",
                                       "Lorg/junit/jupiter/engine/config/JupiterConfiguration;");
    jobject orderer = java_unwrap(jni, java_call(jni, configuration, getter, "()" OPTIONAL));
    Binding binding = BINDS_NOTHING;
    if (orderer && !is_declared_independent(jni, configuration)) {
        jclass type = (*jni)->GetObjectClass(jni, orderer);
        Buffer name = {0};
        java_append_result(jni, type, "getName", &name);
        binding = binding_of(buffer_as_text(&name));
        buffer_release(&name);
        java_forget(jni, type);
    }
    java_forget(jni, orderer);
    java_forget(jni, configuration);
    return binding;
}

static bool binds(JNIEnv *jni, Binding binding, jobject descriptor) {
    if (binding != BINDS_ANNOTATED)
        return binding == BINDS_ALL;
    jobject element = platform_is_class(jni, descriptor)
                          ? java_call(jni, descriptor, "getTestClass", "()" JAVA_CLASS)
                          : java_call(jni, descriptor, "getTestMethod", "()Ljava/lang/reflect/Method;");
    bool annotated = has_order_annotation(jni, element);
    java_forget(jni, element);
    return annotated;
}

static bool binds_a_child(JNIEnv *jni, jobject descriptor, Binding methods, Binding classes) {
    if (methods == BINDS_NOTHING && classes == BINDS_NOTHING)
        return false;
    jobjectArray children = platform_tests_within(jni, descriptor);
    bool found = false;
    for (jsize i = 0, count = java_length(jni, children); i < count && !found; i++) {
        jobject child = java_element(jni, children, i);
        found = binds(jni, platform_is_class(jni, child) ? classes : methods, child);
        java_forget(jni, child);
    }
    java_forget(jni, children);
    return found;
}

uint32_t class_order_flags(JNIEnv *jni, jobject descriptor) {
    Binding methods = default_binding(jni, descriptor, "getDefaultTestMethodOrderer");
    Binding classes = default_binding(jni, descriptor, "getDefaultTestClassOrderer");
    jobject parent = platform_parent(jni, descriptor), source = platform_source(jni, descriptor);
    jclass type = java_call(jni, source, "getJavaClass", "()" JAVA_CLASS);
    bool chained = platform_is_jupiter_root(jni, parent) && binds(jni, classes, descriptor);
    bool ordered =
        chained || class_declares_order(jni, type) || binds_a_child(jni, descriptor, methods, classes);
    if (chained && classes == BINDS_ALL && (agent.options.plan || agent.options.baseline))
        recorder_warn(agent.recorder,
                      "Jupiter's default class orderer puts every class in a fixed order, so all run; "
                      "if none relies on it, set " INDEPENDENT "=true in junit-platform.properties");
    java_forget(jni, type);
    java_forget(jni, source);
    java_forget(jni, parent);
    return (ordered ? SCOPE_ORDERED : 0U) | (chained ? SCOPE_CHAINED : 0U);
}

bool jupiter_orders_classes(JNIEnv *jni, jobject descriptor) {
    return platform_is_jupiter_root(jni, descriptor) &&
           default_binding(jni, descriptor, "getDefaultTestClassOrderer") != BINDS_NOTHING;
}
