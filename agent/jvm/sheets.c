#include "jvm/sheets.h"

#include "jvm/boundaries.h"
#include "jvm/java.h"
#include "jvm/opening.h"
#include "jvm/probe.h"
#include "os/embed.h"
#include "record/branches.h"

#define SHEET_CLASS "java/lang/CoppiceSheet"

EMBED_FILE(sheet_class, JAVA_CLASSES "/" SHEET_CLASS ".class");

enum { IDS_AT_ONCE = 256 };

static struct {
    jclass type;
    jmethodID cross;
} sheets;

static void lose_branches(void) {
    recorder_fail(agent.recorder,
                  "cannot follow a test's branches, out of memory or stack; it is marked incomplete");
}

PROBE_NATIVE(void, loseBranches) {
    (void)jni, (void)type;
    lose_branches();
}

PROBE_NATIVE(void, tookBranches, jint scope, jintArray branches, jint count) {
    (void)type;
    jint ids[IDS_AT_ONCE];
    for (jint start = 0; start < count; start += IDS_AT_ONCE) {
        jint length = count - start < IDS_AT_ONCE ? count - start : IDS_AT_ONCE;
        (*jni)->GetIntArrayRegion(jni, branches, start, length, ids);
        if ((*jni)->ExceptionCheck(jni))
            return;
        scope_took_branches(agent.recorder, (uint32_t)scope, (const uint32_t *)ids, (uint32_t)length);
    }
}

static void on_boundary(JNIEnv *jni, Boundary boundary, uint32_t scope) {
    if (boundary == BOUNDARY_INITIALIZER_BEGIN)
        return;
    (*jni)->CallStaticVoidMethod(jni, sheets.type, sheets.cross, (jint)scope,
                                 (jboolean)(boundary != BOUNDARY_BEGIN),
                                 (jboolean)(boundary == BOUNDARY_INITIALIZER_END));
    if (java_threw(jni))
        lose_branches();
}

void sheets_start(JNIEnv *jni) {
    jsize size = (jsize)((uintptr_t)sheet_class_end - (uintptr_t)sheet_class);
    jclass type = (*jni)->DefineClass(jni, SHEET_CLASS, NULL, (const jbyte *)sheet_class, size);
    bool installed = type && (sheets.type = (*jni)->NewGlobalRef(jni, type)) &&
                     (sheets.cross = (*jni)->GetStaticMethodID(jni, type, "cross", "(IZZ)V"));
    if (java_threw(jni) || !installed) {
        recorder_warn(agent.recorder, "cannot follow branches in this JVM; the recording will have none");
        return;
    }
    recorder_follow_branches(agent.recorder);
    boundaries_observe(on_boundary);
    opening_observes("branches");
}
