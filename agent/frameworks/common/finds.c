#include "frameworks/common/finds.h"

#include "base/hash.h"
#include "frameworks/common/key_set.h"
#include "jvm/agent.h"

#include <stdatomic.h>

static _Atomic uint64_t filter_digest;
static KeySet given_classes = EMPTY_KEY_SET;

/* Pairs of a class and a test. Runners search each class two or three times. */
static KeySet recorded = EMPTY_KEY_SET;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    bool is_open, has_tests;
    Buffer class_name; /* empty if the tests belong to no given class */
    Buffer new_tests;
} search;

void finds_start(uint64_t filter) {
    filter_digest = filter;
}

void finds_add_given_class(Text name) {
    key_set_add(&given_classes, hash_text(name, 0));
}

static void add_test(uint64_t test) {
    search.has_tests = true;
    if (!key_set_add(&recorded, hash_text(buffer_as_text(&search.class_name), test)) || recorded.overflowed)
        buffer_u64(&search.new_tests, test);
}

static void close_search(void) {
    Buffer record = {0};
    if (!search.has_tests)
        add_test(FIND_UNSEEN_TESTS);
    if (search.new_tests.length > 0)
        write_find(&record, &(FindRecord){buffer_as_text(&search.class_name), filter_digest,
                                          cursor_over(search.new_tests.bytes, search.new_tests.length)});
    if (search.class_name.failed || search.new_tests.failed || record.failed || given_classes.overflowed)
        recorder_warn(agent.recorder, "no memory to note which tests were found");
    else if (record.length > 0)
        recorder_append(agent.recorder, &record);
    buffer_release(&record);
    buffer_release(&search.class_name);
    buffer_release(&search.new_tests);
    search.is_open = search.has_tests = false;
}

bool finds_begin(Text class_name) {
    pthread_mutex_lock(&lock);
    bool opens = filter_digest && !search.is_open;
    search.is_open |= opens;
    if (opens && key_set_has(&given_classes, hash_text(class_name, 0)))
        buffer_append_text(&search.class_name, class_name);
    pthread_mutex_unlock(&lock);
    return opens;
}

void finds_end(void) {
    pthread_mutex_lock(&lock);
    close_search();
    pthread_mutex_unlock(&lock);
}

void finds_note_test(Text name) {
    pthread_mutex_lock(&lock);
    if (search.is_open && name.length > 0)
        add_test(hash_text(name, 0));
    pthread_mutex_unlock(&lock);
}

void finds_spoil(void) {
    pthread_mutex_lock(&lock);
    if (search.is_open)
        add_test(FIND_UNSEEN_TESTS);
    else if (filter_digest)
        close_search();
    pthread_mutex_unlock(&lock);
}
