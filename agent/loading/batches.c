#include "loading/batches.h"

#include "base/hash.h"
#include "base/table.h"
#include "classfile/names.h"
#include "jvm/agent.h"
#include "jvm/java.h"
#include "os/embed.h"
#include "record/laps.h"
#include "record/uses.h"

#include <pthread.h>

EMBED_FILE(batches_class, JAVA_CLASSES "/" BATCHES_CLASS ".class");

/* The first is the length of CoppiceBatches.USED. */
enum { MOST_BATCHES = 1 << 13, CLASSES_PER_BATCH = 24 };

typedef struct {
    UT_hash_handle hh;
    uint64_t name_hash;
    uint32_t batch;
} BatchedClass;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static jbooleanArray used;
static BatchedClass *members;
static uint32_t ids[MOST_BATCHES]; /* by batch, its id in the recording */
static uint32_t count;

/* None is open while `id` is 0. */
static struct {
    uint32_t id, batch, class_count;
    int64_t cost_ns;
    Buffer first_class;
} open_batch;

bool batches_install(JNIEnv *jni) {
    jsize size = (jsize)((uintptr_t)batches_class_end - (uintptr_t)batches_class);
    jclass type = (*jni)->DefineClass(jni, BATCHES_CLASS, NULL, (const jbyte *)batches_class, size);
    jfieldID field = type ? (*jni)->GetStaticFieldID(jni, type, "USED", "[Z") : NULL;
    jobject array = field ? (*jni)->GetStaticObjectField(jni, type, field) : NULL;
    used = array ? (*jni)->NewGlobalRef(jni, array) : NULL;
    return !java_threw(jni) && used;
}

static void close_batch(void) {
    if (open_batch.id)
        recorder_add_loading(agent.recorder, &(LoadingRecord){open_batch.id, open_batch.cost_ns,
                                                              buffer_as_text(&open_batch.first_class)});
    open_batch.id = 0;
}

/* Past the last number a batch is still priced, but only its first user is known. */
static void begin_batch(Text class_name) {
    open_batch.id = recorder_new_loading(agent.recorder);
    open_batch.batch = count + 1 < MOST_BATCHES ? ++count : NO_BATCH;
    ids[open_batch.batch] = open_batch.id;
    open_batch.class_count = 0;
    open_batch.cost_ns = 0;
    buffer_clear(&open_batch.first_class);
    append_class_name(&open_batch.first_class, class_name);
}

static BatchedClass *find_member(Text class_name) {
    uint64_t hash = hash_text(class_name, 0);
    BatchedClass *member;
    HASH_FIND(hh, members, &hash, sizeof hash, member);
    return member;
}

static void add_member(Text class_name) {
    BatchedClass *member =
        open_batch.batch == NO_BATCH || find_member(class_name) ? NULL : malloc(sizeof *member);
    if (!member)
        return;
    *member = (BatchedClass){.name_hash = hash_text(class_name, 0), .batch = open_batch.batch};
    HASH_ADD(hh, members, name_hash, sizeof member->name_hash, member);
    if (!table_added(member))
        free(member);
}

Charge batch_charge(uint32_t scope, int64_t ns, Text class_name, bool joins) {
    pthread_mutex_lock(&lock);
    if (joins && open_batch.class_count == CLASSES_PER_BATCH)
        close_batch();
    bool is_new = !open_batch.id;
    if (is_new)
        begin_batch(class_name);
    open_batch.cost_ns += ns;
    open_batch.class_count += joins;
    if (joins)
        add_member(class_name);
    scope_use(agent.recorder, scope, USE_NEEDED, &open_batch.id, 1);
    Charge charge = {open_batch.batch, is_new};
    pthread_mutex_unlock(&lock);
    return charge;
}

void batch_serves(uint32_t batch, Text class_name) {
    pthread_mutex_lock(&lock);
    const BatchedClass *member = find_member(class_name);
    if (member && member->batch < batch)
        scope_use_late(agent.recorder, ids[member->batch], USE_NEEDED, ids[batch]);
    pthread_mutex_unlock(&lock);
}

/* Marks are cleared one by one, so that those that other threads set meanwhile stay. */
static uint32_t take_used(JNIEnv *jni, uint32_t *found) {
    static jboolean marks[MOST_BATCHES];
    const jboolean unused = JNI_FALSE, *end = marks + count + 1;
    uint32_t found_count = 0;
    (*jni)->GetBooleanArrayRegion(jni, used, 0, (jsize)count + 1, marks);
    for (const jboolean *at = marks; (at = memchr(at, JNI_TRUE, (size_t)(end - at))) && !java_threw(jni);
         at++) {
        (*jni)->SetBooleanArrayRegion(jni, used, (jsize)(at - marks), 1, &unused);
        found[found_count++] = ids[at - marks];
    }
    java_threw(jni);
    return found_count;
}

void batches_hand_over(JNIEnv *jni, uint32_t scope, bool close) {
    static uint32_t found[MOST_BATCHES];
    pthread_mutex_lock(&lock);
    uint32_t found_count = used ? take_used(jni, found) : 0;
    if (found_count > 0 && scope)
        scope_use(agent.recorder, scopes_overlap(agent.recorder) ? EVERY_RUNNING_SCOPE : scope, USE_NEEDED,
                  found, found_count);
    if (close)
        close_batch();
    pthread_mutex_unlock(&lock);
}
