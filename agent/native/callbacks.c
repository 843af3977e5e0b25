/* libunwind cannot cross the JVM's generated code, so the stack is read where C calls Java: in the JNI
 * function table. */

#include "jvm/probe.h"
#include "native/c_stack.h"
#include "native/native_frames.h"

#include <stddef.h>

static struct JNINativeInterface_ original;

typedef struct {
    JNIEnv *jni;
    void *jni_function;
    bool entered;
    jint node;
} Callback;

static Callback callback_begin(JNIEnv *jni) {
    Callback callback = {jni, running_jni_function, false, 0};
    running_jni_function = NULL;
    if (!callback.jni_function || original.ExceptionCheck(jni))
        return callback;
    uint32_t functions[MOST_C_FRAMES], count;
    if (!c_stack_functions(callback.jni_function, functions, &count)) {
        recorder_fail(agent.recorder, "cannot unwind a native stack; its test is marked incomplete");
        return callback;
    }
    for (uint32_t i = 0; i < count; i++) {
        jint caller = thread_enter_method(jni, functions[i]);
        callback.node = callback.entered ? callback.node : caller;
        callback.entered = true;
    }
    return callback;
}

static void callback_end(const Callback *callback) {
    if (callback->entered)
        thread_return_to(callback->jni, callback->node);
    running_jni_function = callback->jni_function;
}

static void end_arguments(va_list *arguments) {
    va_end(*arguments);
}

#define ON_RETURN(function) __attribute__((cleanup(function)))
#define SPREAD(...) __VA_ARGS__

/* NOLINTBEGIN(bugprone-macro-parentheses): types and parameter lists */
#define WRAP(type, name, parameters, arguments)                                                              \
    static type JNICALL name##V(JNIEnv *jni, SPREAD parameters, jmethodID method, va_list values) {          \
        ON_RETURN(callback_end) Callback callback = callback_begin(jni);                                     \
        return original.name##V(callback.jni, SPREAD arguments, method, values);                             \
    }                                                                                                        \
    static type JNICALL name##A(JNIEnv *jni, SPREAD parameters, jmethodID method, const jvalue *values) {    \
        ON_RETURN(callback_end) Callback callback = callback_begin(jni);                                     \
        return original.name##A(callback.jni, SPREAD arguments, method, values);                             \
    }                                                                                                        \
    static type JNICALL name(JNIEnv *jni, SPREAD parameters, jmethodID method, ...) {                        \
        ON_RETURN(end_arguments) va_list values;                                                             \
        va_start(values, method);                                                                            \
        return name##V(jni, SPREAD arguments, method, values);                                               \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#define INSTALL(type, name, parameters, arguments)                                                           \
    table->name = name;                                                                                      \
    table->name##V = name##V;                                                                                \
    table->name##A = name##A;

#define CALLS_RETURNING(apply, type, Type)                                                                   \
    apply(type, Call##Type##Method, (jobject object), (object))                                              \
        apply(type, CallNonvirtual##Type##Method, (jobject object, jclass owner), (object, owner))           \
            apply(type, CallStatic##Type##Method, (jclass owner), (owner))

#define EVERY_CALL(apply)                                                                                    \
    CALLS_RETURNING(apply, void, Void)                                                                       \
    CALLS_RETURNING(apply, jobject, Object)                                                                  \
    CALLS_RETURNING(apply, jboolean, Boolean)                                                                \
    CALLS_RETURNING(apply, jbyte, Byte)                                                                      \
    CALLS_RETURNING(apply, jchar, Char)                                                                      \
    CALLS_RETURNING(apply, jshort, Short)                                                                    \
    CALLS_RETURNING(apply, jint, Int)                                                                        \
    CALLS_RETURNING(apply, jlong, Long)                                                                      \
    CALLS_RETURNING(apply, jfloat, Float)                                                                    \
    CALLS_RETURNING(apply, jdouble, Double)                                                                  \
    apply(jobject, NewObject, (jclass owner), (owner))

EVERY_CALL(WRAP) /* NOLINT(clang-analyzer-valist.Unterminated): ended by the cleanup attribute */

/* The JVM's table may be longer or shorter than the header's, so its own copy is patched. */
static bool wrap_jni_calls(jvmtiEnv *jvmti) {
    jniNativeInterface *table;
    if ((*jvmti)->GetJNIFunctionTable(jvmti, &table) != JVMTI_ERROR_NONE)
        return false;
    memcpy(&original, table, offsetof(jniNativeInterface, NewDirectByteBuffer));
    EVERY_CALL(INSTALL)
    bool installed = (*jvmti)->SetJNIFunctionTable(jvmti, table) == JVMTI_ERROR_NONE;
    agent_deallocate(table);
    return installed;
}

void native_frames_start(JNIEnv *jni) {
    Error error;
    if (!native_methods_follow(jni))
        error_format(&error, "native=on: this JVM does not report JNI methods; they are left out");
    else if (!c_stack_load(&error))
        error_format(&error, "native=on needs libunwind (package libunwind8): %s; C functions are left out",
                     error.message);
    else if (!wrap_jni_calls(agent.jvmti))
        error_format(&error, "native=on: this JVM does not report JNI calls; C functions are left out");
    else
        return;
    recorder_warn(agent.recorder, error.message);
}
