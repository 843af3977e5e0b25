#include "loading/batches.h"

#include "base/hash.h"
#include "base/table.h"
#include "classfile/names.h"
#include "jvm/agent.h"
#include "record/laps.h"
#include "record/uses.h"

#include <pthread.h>

enum { CLASSES_PER_BATCH = 24 };

typedef struct {
    UT_hash_handle hh;
    uint64_t name_hash;
    uint32_t batch;
} BatchedClass;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static BatchedClass *members;

/* None is open while `id` is NO_BATCH. */
static struct {
    uint32_t id, class_count;
    int64_t cost_ns;
    Buffer first_class;
} open_batch;

static void close_batch(void) {
    if (open_batch.id)
        recorder_add_loading(agent.recorder, &(LoadingRecord){open_batch.id, open_batch.cost_ns,
                                                              buffer_as_text(&open_batch.first_class)});
    open_batch.id = NO_BATCH;
}

static void begin_batch(Text class_name) {
    open_batch.id = recorder_new_loading(agent.recorder);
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
    BatchedClass *member = find_member(class_name) ? NULL : malloc(sizeof *member);
    if (!member)
        return;
    *member = (BatchedClass){.name_hash = hash_text(class_name, 0), .batch = open_batch.id};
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
    Charge charge = {open_batch.id, is_new};
    pthread_mutex_unlock(&lock);
    return charge;
}

void batch_serves(uint32_t batch, Text class_name) {
    pthread_mutex_lock(&lock);
    const BatchedClass *member = find_member(class_name);
    if (member && member->batch < batch)
        scope_use_late(agent.recorder, member->batch, USE_NEEDED, batch);
    pthread_mutex_unlock(&lock);
}

void batch_close(void) {
    pthread_mutex_lock(&lock);
    close_batch();
    pthread_mutex_unlock(&lock);
}
