#include "report/plan_file.h"

#include "support/memory.h"
#include "support/output_file.h"
#include "support/terminal.h"

#include <inttypes.h>
#include <stdlib.h>

static bool fits_a_line(const char *name) {
    return *name && *name != ' ' && *name != '\t' && !strpbrk(name, "\r\n");
}

static void write_note(FILE *out, const char *key, const char *value) {
    char *safe = printable_copy(value);
    fprintf(out, "# %s: %s\n", key, safe);
    free(safe);
}

static void write_entry(FILE *out, const PlanDraft *draft, const char *verb, uint32_t test) {
    const char *name = draft->suite->tests[test].name;
    if (!fits_a_line(name)) {
        notice("a plan cannot name '%s', so that test will always run", name);
        return;
    }
    if (draft->rules && draft->rules[test])
        write_note(out, "rule", draft->rules[test]);
    if (draft->because && draft->because[test])
        write_note(out, "because", draft->because[test]);
    fprintf(out, "%s %s\n", verb, name);
}

static void write_cost(FILE *out, const char *key, int64_t ns, const char *name) {
    int64_t microseconds = (ns + 500) / 1000;
    if (fits_a_line(name))
        fprintf(out, "# %s: %" PRId64 ".%03d %s\n", key, microseconds / 1000, (int)(microseconds % 1000),
                name);
}

/* Shared costs are numbered from 1. */
static void write_shared_costs(FILE *out, const Suite *suite) {
    for (uint32_t i = 0; i < suite->shared_count; i++) {
        char *name = printable_copy(suite->shared[i].name), *numbered = format_string("%u %s", i + 1, name);
        write_cost(out, "shared", suite->shared[i].cost_ns, numbered);
        free(numbered);
        free(name);
    }
    uint32_t *contexts = suite_class_contexts(suite);
    for (uint32_t i = 0; i < suite->class_count; i++)
        if (contexts[i] != NO_CONTEXT && fits_a_line(suite->classes[i].name))
            fprintf(out, "# context: %u %s\n", contexts[i] + 1, suite->classes[i].name);
    free(contexts);
    for (const SuiteTest *test = suite->tests; test < suite->tests + suite->test_count; test++) {
        if (test->needs.count == 0 || !fits_a_line(test->name))
            continue;
        for (uint32_t i = 0; i < test->needs.count; i++)
            fprintf(out, "%s%u", i ? "," : "# needs: ", test->needs.ids[i] + 1);
        fprintf(out, " %s\n", test->name);
    }
}

/* Apart from the entries and by name, so that people can move and delete lines above. */
static void write_costs(FILE *out, const Suite *suite) {
    fputs("\n# What was recorded, for balancing shards and predicting a run's length.\n", out);
    for (const SuiteClass *class = suite->classes; class < suite->classes + suite->class_count; class ++) {
        if (class->setup_ns > 0)
            write_cost(out, "setup", class->setup_ns, class->name);
        if (class->ordered)
            write_note(out, "ordered", class->name);
    }
    for (uint32_t i = 0; i < suite->test_count; i++)
        write_cost(out, "ms", suite->tests[i].cost_ns, suite->tests[i].name);
}

bool plan_write(const PlanDraft *draft, const char *path, Error *error) {
    OutputFile output;
    if (!output_open(&output, path, error))
        return false;
    fprintf(output.stream, PLAN_HEADER "%d\n", PLAN_VERSION);
    for (size_t i = 0; i < draft->note_count; i++)
        if (draft->notes[i].value)
            write_note(output.stream, draft->notes[i].key, draft->notes[i].value);
    bool *runs = NEW_ARRAY(bool, draft->suite->test_count);
    for (uint32_t i = 0; i < draft->count; i++) {
        runs[draft->tests[i]] = true;
        if (!draft->unnamed || !draft->unnamed[draft->tests[i]])
            write_entry(output.stream, draft, "run", draft->tests[i]);
    }
    for (uint32_t i = 0; i < draft->suite->test_count; i++)
        if (!runs[i])
            write_entry(output.stream, draft, "skip", i);
    free(runs);
    write_costs(output.stream, draft->suite);
    write_shared_costs(output.stream, draft->suite);
    return output_commit(&output, error);
}
