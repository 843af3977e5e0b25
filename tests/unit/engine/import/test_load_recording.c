#include "format/writer.h"
#include "import/load_input.h"
#include "import/load_recording.h"
#include "support/memory.h"
#include "support/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { METHODS = 6, NODES = 30, TESTS = 8 };

static char *memory_file(const Buffer *contents, size_t length) {
    int descriptor = memfd_create("recording", 0);
    cr_assert_eq(write(descriptor, contents->bytes, length), (ssize_t)length);
    return format_string("/proc/self/fd/%d", descriptor);
}

static void close_memory_file(char *path) {
    close((int)strtol(strrchr(path, '/') + 1, NULL, 10));
    free(path);
}

/* Every test takes one path, which `paths` gets by name. Ids differ with the seed. */
static Buffer random_file(uint64_t seed, char **paths) {
    Random random = {seed};
    Buffer out = {0};
    write_file_header(&out);
    write_property(&out, "run", "one");
    uint32_t first_method = 1 + random_below(&random, 1000);
    for (uint32_t i = 0; i < METHODS; i++)
        write_method(
            &out, &(MethodRecord){
                      first_method + i, METHOD_PRODUCTION, text_of("C"), {&"abcdef"[i], 1}, text_of("()V")});
    NodeEntry nodes[NODES + 1];
    for (uint32_t id = 1; id <= NODES; id++)
        nodes[id] = (NodeEntry){random_below(&random, id), first_method + random_below(&random, METHODS)};
    write_nodes(&out, 1, nodes + 1, NODES);
    for (uint32_t test = 0; test < TESTS; test++) {
        char *name = format_string("T%d#t%u", (int)seed, test), *path = NULL;
        uint32_t reached[NODES], count = 0;
        for (uint32_t at = 1 + random_below(&random, NODES); at != ROOT_NODE; at = nodes[at].parent) {
            reached[count++] = at;
            char *longer = format_string("C.%c()%s%s", 'a' + nodes[at].method - first_method, path ? ";" : "",
                                         path ? path : "");
            free(path);
            path = longer;
        }
        paths[test] = path;
        write_begin(&out, &(BeginRecord){.scope = test + 1,
                                         .start_unix_ns = (int64_t)seed * 100 + test,
                                         .name = text_of(name)});
        write_end(&out, &(EndRecord){.scope = test + 1, .outcome = OUTCOME_PASSED, .cost_ns = test},
                  &(ScopeContents){.nodes = reached, .node_count = ids_sort_unique(reached, count)});
        free(name);
    }
    write_close(&out);
    return out;
}

Test(load_recording, two_jvms_paths_come_back_in_one_tree) {
    for (uint64_t seed = 0; seed < 100; seed += 2) {
        char *paths[2 * TESTS];
        Buffer early = random_file(seed, paths), late = random_file(seed + 1, paths + TESTS);
        char *files[] = {memory_file(&late, late.length), memory_file(&early, early.length)};
        Input input;
        Error error;
        cr_assert(input_load(&input, (const char *const *)files, 2, (Criterion){0}, &error), "%s",
                  error.message);
        cr_assert_eq(input.suite.test_count, 2 * TESTS);
        NameTable distinct = {0};
        for (uint32_t i = 0; i < 2 * TESTS; i++) {
            const SuiteTest *test = &input.suite.tests[i];
            cr_assert(test->cost_ns == i % TESTS && test->covers.count == 1);
            char *name = input_requirement_name(&input, test->covers.ids[0]);
            cr_assert_str_eq(name, paths[i]);
            name_table_add(&distinct, text_of(name));
            free(name);
            free(paths[i]);
        }
        cr_assert_eq(input.suite.requirement_count, distinct.count);
        name_table_release(&distinct);
        input_release(&input);
        close_memory_file(files[0]);
        close_memory_file(files[1]);
        buffer_release(&early);
        buffer_release(&late);
    }
}

Test(load_recording, a_cut_at_any_byte_loses_only_the_tests_after_it) {
    char *paths[TESTS];
    Buffer file = random_file(1, paths);
    uint32_t finished = 0;
    for (size_t length = 0; length <= file.length; length++) {
        char *path = memory_file(&file, length);
        Recording recording;
        Error error;
        if (recording_load(&recording, (const char *const *)&path, 1, (LoadOptions){0}, &error)) {
            uint32_t count = recording.tests.count;
            bool cut = recorded_keep_reason(&recording, &recording.tests.scopes[count - 1]) == KEEP_CUT_SHORT;
            cr_assert(count - cut == finished || count - cut == finished + 1);
            cr_assert_eq(recording.jvms[0].closed, length == file.length);
            finished = count - cut;
            recording_release(&recording);
        } else {
            cr_assert(finished == 0 && strstr(error.message, "the recording is empty"), "%s", error.message);
        }
        close_memory_file(path);
    }
    cr_assert_eq(finished, TESTS);
    for (uint32_t i = 0; i < TESTS; i++)
        free(paths[i]);
    buffer_release(&file);
}
