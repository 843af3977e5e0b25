/* A probe cannot go into a native method, and wrapping it in Java would add a member. So the method is
 * bound to a closure that steps into its node and calls the real function. */

#include "classfile/names.h"
#include "jvm/probe.h"
#include "native/native_frames.h"

#include <ffi.h>
#include <stdlib.h>

_Thread_local void *running_jni_function;

/* Never freed: the JVM does not say when a method is unbound. */
typedef struct {
    ffi_cif signature;
    void *function;
    uint32_t method;
    ffi_type *parameters[];
} NativeMethod;

static void call_through(ffi_cif *signature, void *result, void **arguments, void *data) {
    const NativeMethod *native = data;
    JNIEnv *jni = *(JNIEnv **)arguments[0];
    void *outer = running_jni_function;
    running_jni_function = NULL;
    jint caller = thread_enter_method(jni, native->method);
    running_jni_function = native->function;
    ffi_call(signature, FFI_FN(native->function), result, arguments);
    running_jni_function = NULL;
    thread_return_to(jni, caller);
    running_jni_function = outer;
}

static ffi_type *type_of(char code) {
    static const char codes[] = "VZBCSIJFD";
    static ffi_type *const types[] = {&ffi_type_void,   &ffi_type_uint8,  &ffi_type_sint8,
                                      &ffi_type_uint16, &ffi_type_sint16, &ffi_type_sint32,
                                      &ffi_type_sint64, &ffi_type_float,  &ffi_type_double};
    const char *found = code ? strchr(codes, code) : NULL;
    return found ? types[found - codes] : &ffi_type_pointer;
}

static void *wrap(void *function, uint32_t method, const char *descriptor) {
    size_t most = strlen(descriptor) + 2;
    NativeMethod *native = calloc(1, sizeof *native + most * sizeof(ffi_type *));
    void *code = NULL;
    ffi_closure *closure = native ? ffi_closure_alloc(sizeof *closure, &code) : NULL;
    if (closure) {
        native->function = function;
        native->method = method;
        unsigned count = 0;
        native->parameters[count++] = &ffi_type_pointer;
        native->parameters[count++] = &ffi_type_pointer;
        Text rest = text_of(descriptor), type;
        while (descriptor_next_parameter(&rest, &type))
            native->parameters[count++] = type_of(type.chars[0]);
        ffi_type *result = type_of(strrchr(descriptor, ')')[1]);
        if (ffi_prep_cif(&native->signature, FFI_DEFAULT_ABI, count, result, native->parameters) == FFI_OK &&
            ffi_prep_closure_loc(closure, &native->signature, call_through, native, code) == FFI_OK)
            return code; /* NOLINT(clang-analyzer-unix.Malloc): the closure holds `native` */
        ffi_closure_free(closure);
    }
    free(native);
    return NULL;
}

static uint32_t add_method(Text class_name, const char *name, const char *descriptor) {
    Buffer names[3] = {{0}, {0}, {0}};
    append_class_name(&names[0], class_name);
    append_java_text(&names[1], text_of(name));
    append_java_text(&names[2], text_of(descriptor));
    MethodRecord record = {0, METHOD_PRODUCTION, buffer_as_text(&names[0]), buffer_as_text(&names[1]),
                           buffer_as_text(&names[2])};
    bool named = !names[0].failed && !names[1].failed && !names[2].failed;
    uint32_t id = named ? recorder_add_method(agent.recorder, &record, NULL, 0) : 0;
    for (int i = 0; i < 3; i++)
        buffer_release(&names[i]);
    return id;
}

static void JNICALL on_bind(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jmethodID method, void *address,
                            void **new_address) {
    (void)jni, (void)thread;
    jclass type;
    jobject loader = NULL;
    char *signature = NULL, *name = NULL, *descriptor = NULL;
    if ((*jvmti)->GetMethodDeclaringClass(jvmti, method, &type) == JVMTI_ERROR_NONE &&
        (*jvmti)->GetClassLoader(jvmti, type, &loader) == JVMTI_ERROR_NONE && loader &&
        (*jvmti)->GetClassSignature(jvmti, type, &signature, NULL) == JVMTI_ERROR_NONE &&
        (*jvmti)->GetMethodName(jvmti, method, &name, &descriptor, NULL) == JVMTI_ERROR_NONE) {
        Text class_name = {signature + 1, strlen(signature) - 2};
        if (project_role(agent.project, NULL, class_name) == CODE_PRODUCTION) {
            uint32_t id = add_method(class_name, name, descriptor);
            void *wrapped = id ? wrap(address, id, descriptor) : NULL;
            if (wrapped)
                *new_address = wrapped;
            else
                recorder_add_gap(agent.recorder, &(Gap){{class_name, text_of(name), text_of("out of memory")},
                                                        .reach = GAP_ANY_TIME});
        }
    }
    agent_deallocate(signature);
    agent_deallocate(name);
    agent_deallocate(descriptor);
}

/* In an environment of its own, so that nothing of this costs a run without it. */
bool native_methods_follow(JNIEnv *jni) {
    JavaVM *vm;
    jvmtiEnv *jvmti;
    jvmtiCapabilities capabilities = {.can_generate_native_method_bind_events = 1};
    jvmtiEventCallbacks callbacks = {.NativeMethodBind = on_bind};
    return (*jni)->GetJavaVM(jni, &vm) == JNI_OK &&
           (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) == JNI_OK &&
           (*jvmti)->AddCapabilities(jvmti, &capabilities) == JVMTI_ERROR_NONE &&
           (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
           (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_NATIVE_METHOD_BIND, NULL) ==
               JVMTI_ERROR_NONE;
}
