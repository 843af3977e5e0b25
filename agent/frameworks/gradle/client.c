#include "frameworks/gradle/client.h"

#include "jvm/agent.h"
#include "jvm/java_arrays.h"

enum { ADDED_ARGUMENTS = 2 };

/* As the launcher decodes its own arguments; NewStringUTF would take only modified UTF-8. */
static jobject platform_string(JNIEnv *jni, const char *text) {
    jsize length = (jsize)strlen(text);
    jbyteArray bytes = (*jni)->NewByteArray(jni, length);
    jclass type = bytes ? (*jni)->FindClass(jni, "java/lang/String") : NULL;
    jmethodID constructor = type ? (*jni)->GetMethodID(jni, type, "<init>", "([B)V") : NULL;
    if (constructor)
        (*jni)->SetByteArrayRegion(jni, bytes, 0, length, (const jbyte *)text);
    jobject string =
        java_threw(jni) || !constructor ? NULL : (*jni)->NewObject(jni, type, constructor, bytes);
    return java_threw(jni) ? NULL : string;
}

static jobjectArray with_init_script(JNIEnv *jni, jobjectArray arguments) {
    jobject added[ADDED_ARGUMENTS] = {platform_string(jni, "--init-script"),
                                      platform_string(jni, agent.options.gradle)};
    jsize count = java_length(jni, arguments);
    jclass type = added[0] && added[1] ? (*jni)->GetObjectClass(jni, added[0]) : NULL;
    jobjectArray longer = type ? (*jni)->NewObjectArray(jni, count + ADDED_ARGUMENTS, type, NULL) : NULL;
    if (java_threw(jni))
        return NULL;
    for (jsize i = 0; longer && i < count + ADDED_ARGUMENTS; i++) {
        jobject argument = i < ADDED_ARGUMENTS ? added[i] : java_element(jni, arguments, i - ADDED_ARGUMENTS);
        (*jni)->SetObjectArrayElement(jni, longer, i, argument);
        if (java_threw(jni))
            return NULL;
        java_forget(jni, argument);
    }
    return longer;
}

/* The wrapper has made the distribution's loader the thread's. */
static jclass main_class(JNIEnv *jni) {
    jobject thread = java_call_static(jni, "java/lang/Thread", "currentThread", "()Ljava/lang/Thread;");
    jobject loader = java_call(jni, thread, "getContextClassLoader", "()Ljava/lang/ClassLoader;");
    jobject name = platform_string(jni, "org.gradle.launcher.GradleMain");
    return name ? java_call(jni, loader, "loadClass", "(" JAVA_STRING ")" JAVA_CLASS, name) : NULL;
}

/* An array cannot grow, so `main` is called again with a longer one, and this call is skipped. */
static void on_main(HookCall *call) {
    static bool called_again;
    JNIEnv *jni = call->jni;
    if (called_again || !agent.options.gradle)
        return;
    called_again = true;
    jobjectArray arguments = with_init_script(jni, call->arguments[0]);
    jclass type = main_class(jni);
    jmethodID main = type ? (*jni)->GetStaticMethodID(jni, type, "main", "([" JAVA_STRING ")V") : NULL;
    if (java_threw(jni) || !main || !arguments) {
        recorder_warn(agent.recorder, "cannot give Gradle the init script; its tests run without Coppice");
        return;
    }
    (*jni)->CallStaticVoidMethod(jni, type, main, arguments);
    /* Gradle ends in System.exit. If it throws instead, it does so again from the original call. */
    call->skip = !java_threw(jni);
}

const Hook GRADLE_CLIENT_HOOKS[] = {
    {"org/gradle/launcher/GradleMain", "main", "([" JAVA_STRING, .enter = on_main, .may_skip = true},
    {0},
};
