#include "jvm/sheets.h"

#include "jvm/boundaries.h"
#include "jvm/java.h"
#include "jvm/opening.h"
#include "jvm/probe.h"
#include "os/embed.h"
#include "record/branch_table.h"
#include "record/branches.h"

#define SHEET_CLASS "java/lang/CoppiceSheet"

EMBED_FILE(sheet_class, JAVA_CLASSES "/" SHEET_CLASS ".class");

enum { BYTES_AT_ONCE = 4096, IDS_AT_ONCE = 256 };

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

typedef struct {
    JNIEnv *jni;
    jbyteArray page;
    uint32_t scope, first_id;
    uint32_t ids[IDS_AT_ONCE], count;
} Harvest;

static void hand_over(Harvest *harvest) {
    if (harvest->count > 0)
        scope_took_branches(agent.recorder, harvest->scope, harvest->ids, harvest->count);
    harvest->count = 0;
}

/* It clears only the marks that it has seen, since other threads may be storing. */
static bool harvest_piece(Harvest *harvest, uint32_t start) {
    JNIEnv *jni = harvest->jni;
    jbyte marks[BYTES_AT_ONCE], *end = marks + BYTES_AT_ONCE;
    (*jni)->GetByteArrayRegion(jni, harvest->page, (jsize)start, BYTES_AT_ONCE, marks);
    for (jbyte *run = marks, *at; !(*jni)->ExceptionCheck(jni); run = at) {
        if (!(run = memchr(run, 1, (size_t)(end - run))))
            return true;
        for (at = run; at < end && *at == 1; at++) {
            *at = 0;
            harvest->ids[harvest->count++] = harvest->first_id + start + (uint32_t)(at - marks);
            if (harvest->count == IDS_AT_ONCE)
                hand_over(harvest);
        }
        (*jni)->SetByteArrayRegion(jni, harvest->page, (jsize)start + (jsize)(run - marks), (jsize)(at - run),
                                   run);
    }
    return false;
}

PROBE_NATIVE(void, takeBranches, jint scope, jbyteArray page, jint number) {
    (void)type;
    Harvest harvest = {jni, page, (uint32_t)scope, .first_id = (uint32_t)number * BRANCHES_PER_PAGE};
    uint32_t end_id = recorder_end_of_branches(agent.recorder);
    bool going = true;
    for (uint32_t start = 0; going && start < BRANCHES_PER_PAGE && harvest.first_id + start < end_id;
         start += BYTES_AT_ONCE)
        going = harvest_piece(&harvest, start);
    hand_over(&harvest);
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
