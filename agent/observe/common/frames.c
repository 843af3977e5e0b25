#include "observe/common/frames.h"

#include "classfile/names.h"
#include "jvm/java.h"
#include "observe/common/project_classes.h"
#include "observe/common/word_map.h"

#include <pthread.h>
#include <stdatomic.h>

/* The JDK's classes that pass a request on, and keep nothing of the answer that a hook would not see again.
 */
static const char *const PASSING_ON[] = {
    "java/io/",
    "java/lang/",
    "java/net/",
    "java/nio/",
    "java/security/AccessController",
    "java/security/SecureClassLoader",
    "java/util/",
    "jdk/internal/",
    "sun/instrument/",
    "sun/invoke/",
    "sun/launcher/",
    "sun/misc/",
    "sun/net/www/",
    "sun/nio/",
    "sun/reflect/",
};
static const char *const KEEPING[] = {"java/io/ObjectStreamClass", "java/util/ResourceBundle",
                                      "java/util/logging/", "java/util/prefs/", "java/lang/reflect/Proxy"};

/* What these find of an earlier run's logs and reports changes no result. */
static const char *const REPORTING[] = {
    "ch/qos/logback/core/FileAppender",
    "ch/qos/logback/core/recovery/",
    "ch/qos/logback/core/rolling/",
    "java/util/logging/FileHandler",
    "net/jqwik/engine/recording/",
    "org/apache/log4j/DailyRollingFileAppender",
    "org/apache/log4j/FileAppender",
    "org/apache/log4j/RollingFileAppender",
    "org/apache/logging/log4j/core/appender/",
    "org/testng/reporters/",
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static WordMap frames;

/* A test's every reflective call asks about dozens of frames, mostly the same ones. Frames are never freed.
 */
enum { RECENT_FRAMES = 1024 };
static _Atomic(const StackFrame *) recent[RECENT_FRAMES];

static bool is_library(Text owner) {
    if (project_classes_have(owner) || text_contains(owner, "$$Lambda"))
        return false;
    return text_starts_with_any(owner, KEEPING, sizeof KEEPING / sizeof *KEEPING) ||
           !text_starts_with_any(owner, PASSING_ON, sizeof PASSING_ON / sizeof *PASSING_ON);
}

static uint32_t roles_of(Text owner, Text name) {
    if (text_is(name, "loadClass") || text_is(name, "findClass"))
        return FRAME_LOADS_CLASS;
    if (text_contains(owner, "/URLClassPath") || text_starts_with(owner, "sun/net/www/protocol/jar/"))
        return FRAME_FINDS_RESOURCE;
    if (text_starts_with_any(owner, REPORTING, sizeof REPORTING / sizeof *REPORTING))
        return FRAME_REPORTS;
    return text_is(owner, "sun/instrument/InstrumentationImpl") ? FRAME_TRANSFORMS : 0;
}

static uint32_t origin_of(Text owner) {
    static const char *const RELAYS[] = {"java/lang/Coppice",  "java/lang/System",      "java/lang/invoke/",
                                         "java/lang/reflect/", "jdk/internal/reflect/", "sun/reflect/"};
    static const char *const JDK[] = {"com/sun/naming/", "java/", "jdk/", "sun/"};
    if (text_starts_with_any(owner, RELAYS, sizeof RELAYS / sizeof *RELAYS))
        return FRAME_RELAYS;
    return text_starts_with_any(owner, JDK, sizeof JDK / sizeof *JDK) ? FRAME_OF_JDK : 0;
}

static StackFrame *new_frame(Text owner, Text name, Text descriptor) {
    Buffer library = {0};
    if (is_library(owner))
        append_class_name(&library, owner);
    StackFrame *frame = library.failed ? NULL : watch_allocate(sizeof *frame + library.length);
    if (frame)
        *frame =
            (StackFrame){project_method_id(owner, name, descriptor),
                         {memcpy(frame + 1, buffer_as_text(&library).chars, library.length), library.length},
                         roles_of(owner, name) | origin_of(owner),
                         NULL};
    buffer_release(&library);
    return frame;
}

static StackFrame *describe(JNIEnv *jni, jmethodID method) {
    jvmtiEnv *jvmti = agent.jvmti;
    jclass type = NULL;
    char *name = NULL, *descriptor = NULL;
    Buffer owner = {0};
    bool named = (*jvmti)->GetMethodDeclaringClass(jvmti, method, &type) == JVMTI_ERROR_NONE &&
                 watch_append_class_name(type, &owner) &&
                 (*jvmti)->GetMethodName(jvmti, method, &name, &descriptor, NULL) == JVMTI_ERROR_NONE;
    StackFrame *frame = named ? new_frame(buffer_as_text(&owner), text_of(name), text_of(descriptor)) : NULL;
    if (frame)
        frame->id = method;
    buffer_release(&owner);
    agent_deallocate(name);
    agent_deallocate(descriptor);
    java_forget(jni, type);
    return frame;
}

const StackFrame *frame_of(JNIEnv *jni, jmethodID method) {
    size_t slot = (uintptr_t)method / sizeof(void *) % RECENT_FRAMES;
    const StackFrame *frame = recent[slot];
    if (frame && frame->id == method)
        return frame;
    pthread_mutex_lock(&lock);
    frame = word_map_pointer(&frames, (uintptr_t)method);
    if (!frame && (frame = describe(jni, method)) &&
        !word_map_put(&frames, (uintptr_t)method, (uintptr_t)frame))
        frame = NULL;
    pthread_mutex_unlock(&lock);
    recent[slot] = frame;
    return frame;
}
