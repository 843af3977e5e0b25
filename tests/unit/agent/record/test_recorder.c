#include "base/file.h"
#include "format/reader.h"
#include "record/scopes.h"
#include "record/uses.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { MOST_ENDS = 16 };

static Recorder *recorder;
static char directory[] = "/tmp/coppice-recorder-XXXXXX";
static Buffer file;
static EndRecord ends[MOST_ENDS];
static InitializerRecord initializer;
static uint32_t used_counts[MOST_ENDS][USE_KIND_COUNT];
static uint32_t f, g, h, helper;

static uint32_t method(const char *name, MethodKind kind) {
    return recorder_add_method(
        recorder, &(MethodRecord){0, kind, text_of("A"), text_of(name), text_of("()V")}, NULL, 0);
}

static void start(void) {
    recorder = recorder_new(16 << 20);
    cr_assert(recorder && mkdtemp(directory));
    Buffer opening = {0};
    write_file_header(&opening);
    recorder_open_file(recorder, directory, "", &opening);
    buffer_release(&opening);
    f = method("f", METHOD_PRODUCTION);
    g = method("g", METHOD_PRODUCTION);
    h = method("h", METHOD_PRODUCTION);
    helper = method("helper", METHOD_TEST_CODE);
}

static void stop(void) {
    buffer_release(&file);
}

TestSuite(recorder, .init = start, .fini = stop);

/* Fills `ends`, by scope. */
static void read_back(void) {
    recorder_free(recorder);
    char pattern[64];
    snprintf(pattern, sizeof pattern, "%s/*", directory);
    glob_t found;
    Error error;
    RecordReader reader;
    cr_assert(glob(pattern, 0, NULL, &found) == 0 && file_read(found.gl_pathv[0], &file, &error));
    cr_assert(unlink(found.gl_pathv[0]) == 0 && rmdir(directory) == 0);
    globfree(&found);
    cr_assert(reader_open(&reader, file.bytes, file.length, &error));
    Record record = {0};
    while (reader_next(&reader, &record) == READ_RECORD) {
        if (record.type == RECORD_END)
            ends[record.end.scope % MOST_ENDS] = record.end;
        if (record.type == RECORD_INITIALIZER)
            initializer = record.initializer;
        if (record.type == RECORD_USED)
            used_counts[record.used.scope % MOST_ENDS][record.used.kind] += record.used.ids.left;
    }
    cr_assert_eq(record.type, RECORD_CLOSE);
}

static uint32_t open_scope(ScopeKind kind, const char *name, uint32_t parent) {
    uint32_t scope = scope_open(recorder, &(ScopeStart){kind, text_of(name), .parent = parent});
    scope_resume(recorder, scope);
    return scope;
}

Test(recorder, a_method_keeps_its_id) {
    cr_expect_eq(method("g", METHOD_PRODUCTION), g);
    cr_expect(f != g && g != h);
    read_back();
}

Test(recorder, recursion_returns_to_its_node_and_keeps_the_back_edge) {
    uint32_t test = open_scope(SCOPE_TEST, "T#t", 0);
    uint32_t in_f = recorder_step(recorder, test, ROOT_NODE, f);
    uint32_t in_g = recorder_step(recorder, test, in_f, g);
    cr_expect_eq(recorder_step(recorder, test, in_g, helper), in_g);
    cr_expect_eq(recorder_step(recorder, test, in_g, f), in_f);
    scope_close(recorder, test);
    read_back();
    uint32_t caller, callee;
    cr_expect(ends[test].nodes.left == 2 && ends[test].test_methods.left == 1 &&
              ends[test].back_edges.left == 1);
    cr_expect(packed_next_edge(&ends[test].back_edges, &caller, &callee) && caller == g && callee == f);
    cr_expect(ends[test].outcome == OUTCOME_PASSED && ends[test].flags == 0);
}

Test(recorder, a_thread_that_outlives_a_test_brings_its_whole_path) {
    uint32_t first = open_scope(SCOPE_TEST, "T#first", 0);
    uint32_t deep = recorder_step(recorder, first, recorder_step(recorder, first, ROOT_NODE, f), g);
    scope_close(recorder, first);
    uint32_t second = open_scope(SCOPE_TEST, "T#second", 0);
    cr_expect_eq(scope_shared(recorder), second);
    recorder_step(recorder, first, deep, h);
    scope_close(recorder, second);
    read_back();
    cr_expect(ends[first].nodes.left == 2 && ends[second].nodes.left == 3);
}

Test(recorder, a_call_with_two_possible_owners_marks_both_and_not_their_class) {
    uint32_t owner = open_scope(SCOPE_CLASS, "T", 0);
    uint32_t tests[] = {open_scope(SCOPE_TEST, "T#a", owner), open_scope(SCOPE_TEST, "T#b", owner)};
    recorder_step(recorder, scope_shared(recorder), ROOT_NODE, f);
    scope_close(recorder, tests[0]);
    scope_close(recorder, tests[1]);
    scope_close(recorder, owner);
    read_back();
    for (int i = 0; i < 2; i++)
        cr_expect(ends[tests[i]].flags == SCOPE_UNKNOWN_THREAD && ends[tests[i]].nodes.left == 0);
    cr_expect_eq(ends[owner].flags, 0);
}

/* Whatever the machine's load, the sleep can be in only one of the costs, and all fit in the total. */
Test(recorder, an_initializer_takes_its_calls_and_its_time_out_of_the_test) {
    struct timespec before, after;
    clock_gettime(CLOCK_MONOTONIC, &before);
    uint32_t owner = open_scope(SCOPE_CLASS, "T", 0), test = open_scope(SCOPE_TEST, "T#t", owner);
    uint32_t scope = scope_open_initializer(recorder, method("<clinit>", METHOD_PRODUCTION), test);
    scope_resume(recorder, scope);
    cr_expect_eq(recorder_step(recorder, scope, ROOT_NODE, f), ROOT_NODE);
    usleep(20000);
    scope_close(recorder, scope);
    scope_close(recorder, test);
    scope_close(recorder, owner);
    clock_gettime(CLOCK_MONOTONIC, &after);
    read_back();
    cr_expect(initializer.methods.left == 1 && ends[test].nodes.left == 0);
    cr_expect_geq(initializer.cost_ns, 20000000);
    cr_expect_leq(initializer.cost_ns + ends[test].cost_ns + ends[owner].cost_ns,
                  (after.tv_sec - before.tv_sec) * 1000000000 + after.tv_nsec - before.tv_nsec);
}

Test(recorder, the_heaviest_outcome_stands_and_an_open_test_is_cut_short) {
    uint32_t ended = open_scope(SCOPE_TEST, "T#a", 0);
    scope_report(recorder, ended, OUTCOME_FAILED);
    scope_report(recorder, ended, OUTCOME_PASSED);
    scope_close(recorder, ended);
    uint32_t left_open = open_scope(SCOPE_TEST, "T#b", 0);
    read_back();
    cr_expect_eq(ends[ended].outcome, OUTCOME_FAILED);
    cr_expect_eq(ends[left_open].flags, SCOPE_CUT_SHORT);
}

Test(recorder, ids_that_it_never_gave_out_do_no_harm) {
    cr_expect_eq(recorder_step(recorder, 99, 1000000, f), ROOT_NODE);
    cr_expect_eq(recorder_step(recorder, 99, ROOT_NODE, UINT32_MAX), ROOT_NODE);
    cr_expect_eq(scope_open_initializer(recorder, 999, 0), 0);
    scope_close(recorder, 99);
    read_back();
}

Test(recorder, an_initializer_without_a_scope_leaves_the_outer_one_open) {
    uint32_t outer = scope_open_initializer(recorder, f, open_scope(SCOPE_TEST, "T#t", 0));
    scope_abandon_initializer(recorder, scope_open_initializer(recorder, g, outer), outer);
    cr_expect_not(scope_ends_with_initializer(recorder, outer));
    cr_expect(scope_ends_with_initializer(recorder, outer));
    read_back();
}

Test(recorder, an_initializer_that_was_cut_short_says_so) {
    uint32_t scope = scope_open_initializer(recorder, f, open_scope(SCOPE_TEST, "T#t", 0));
    scope_add_flags(recorder, scope, SCOPE_HIT_MEMORY_CAP);
    scope_close(recorder, scope);
    read_back();
    cr_expect(initializer.scope == scope && initializer.flags == SCOPE_HIT_MEMORY_CAP);
}

static void assign_and_read(uint32_t scope, uint32_t subject) {
    scope_use(recorder, scope, USE_ASSIGNED, &subject, 1);
    scope_use(recorder, scope, USE_READ, &subject, 1);
}

Test(recorder, reading_its_own_value_counts_only_beside_another_test) {
    uint32_t field = recorder_subject(recorder, SUBJECT_FIELD, text_of("A.count"), 0);
    cr_expect_eq(recorder_find_subject(recorder, SUBJECT_FIELD, text_of("A.count")), field);
    cr_expect_eq(recorder_find_subject(recorder, SUBJECT_PROPERTY, text_of("A.count")), 0);
    uint32_t first = open_scope(SCOPE_TEST, "T#a", 0);
    assign_and_read(first, field);
    uint32_t second = open_scope(SCOPE_TEST, "T#b", 0);
    assign_and_read(second, field);
    read_back();
    cr_expect(used_counts[first][USE_ASSIGNED] == 1 && used_counts[first][USE_READ] == 0);
    cr_expect(used_counts[second][USE_ASSIGNED] == 1 && used_counts[second][USE_READ] == 1);
}

Test(recorder, a_change_goes_to_the_open_scopes_that_touched_the_subject) {
    uint32_t field = recorder_subject(recorder, SUBJECT_FIELD, text_of("A.items"), 0);
    uint32_t reader = open_scope(SCOPE_TEST, "T#a", 0), other = open_scope(SCOPE_TEST, "T#b", 0);
    cr_expect_not(scopes_share_change(recorder, field, USE_CHANGED, field));
    scope_use(recorder, reader, USE_READ, &field, 1);
    cr_expect(scopes_share_change(recorder, field, USE_CHANGED, field));
    scope_close(recorder, other);
    scope_use_late(recorder, other, USE_MAY_HAVE_CHANGED, field);
    read_back();
    cr_expect(used_counts[reader][USE_CHANGED] == 1 && used_counts[other][USE_CHANGED] == 0);
    cr_expect_eq(used_counts[other][USE_MAY_HAVE_CHANGED], 1);
}
