#include "loading/libraries.h"

#include "base/path.h"
#include "jvm/agent.h"
#include "jvm/class_hook.h"
#include "jvm/java.h"
#include "record/uses.h"

#include <stdatomic.h>

static atomic_bool framework_is_loaded;

uint32_t library_of_domain(JNIEnv *jni, jobject domain) {
    if (!framework_is_loaded)
        return 0;
    Buffer source = {0};
    const char *path = class_append_source(jni, domain, &source)
                           ? project_dependency_at(agent.project, (const char *)source.bytes)
                           : NULL;
    buffer_release(&source);
    return path ? recorder_subject(agent.recorder, SUBJECT_LIBRARY, text_of(path), 0) : 0;
}

void library_leave_unwatched(Text class_name) {
    static const char *const OF_THE_JDK[] = {"java/", "jdk/", "sun/"};
    if (class_is_of_a_framework(class_name))
        framework_is_loaded = true;
    /* The JDK puts its proxy for a package-private interface into that package. */
    bool is_the_jdks = text_starts_with_any(class_name, OF_THE_JDK, sizeof OF_THE_JDK / sizeof *OF_THE_JDK) ||
                       text_starts_with(path_last_name(class_name), "$Proxy");
    Text package = path_parent(class_name);
    if (!is_the_jdks && !recorder_find_subject(agent.recorder, SUBJECT_UNWATCHED, package))
        scope_use_outside(agent.recorder, USE_READ,
                          recorder_subject(agent.recorder, SUBJECT_UNWATCHED, package, 0));
}

static bool leave_loaded_classes_unwatched(void) {
    jvmtiEnv *jvmti = agent.jvmti;
    jint count;
    jclass *types;
    if ((*jvmti)->GetLoadedClasses(jvmti, &count, &types) != JVMTI_ERROR_NONE)
        return false;
    bool all_named = true;
    for (jint i = 0; i < count; i++) {
        char *signature = NULL;
        all_named &= (*jvmti)->GetClassSignature(jvmti, types[i], &signature, NULL) == JVMTI_ERROR_NONE;
        if (signature && *signature == 'L')
            library_leave_unwatched(text_of(signature + 1));
        agent_deallocate(signature);
    }
    agent_deallocate(types);
    return all_named;
}

/* The frame takes a reference to each class. */
bool libraries_start(JNIEnv *jni) {
    if ((*jni)->PushLocalFrame(jni, 1) != JNI_OK) {
        java_threw(jni);
        return false;
    }
    bool done = leave_loaded_classes_unwatched();
    (*jni)->PopLocalFrame(jni, NULL);
    return done;
}
