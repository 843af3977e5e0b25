#include "model/plans.h"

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
        write_note(output.stream, draft->notes[i].key, draft->notes[i].value);
    bool *runs = NEW_ARRAY(bool, draft->suite->test_count);
    for (uint32_t i = 0; i < draft->count; i++) {
        runs[draft->tests[i]] = true;
        write_entry(output.stream, draft, "run", draft->tests[i]);
    }
    for (uint32_t i = 0; i < draft->suite->test_count; i++)
        if (!runs[i])
            write_entry(output.stream, draft, "skip", i);
    free(runs);
    write_costs(output.stream, draft->suite);
    return output_commit(&output, error);
}

Criterion plan_criterion(const Plan *plan) {
    Criterion criterion = {0};
    const char *name = plan_note(plan, "criterion", 0), *depth = plan_note(plan, "depth", 0);
    for (int kind = 0; name && kind < CRITERION_KIND_COUNT; kind++)
        if (strcmp(name, criterion_names[kind]) == 0)
            criterion.kind = (CriterionKind)kind;
    unsigned long frames = depth ? strtoul(depth, NULL, 10) : 0;
    criterion.depth = frames <= CRITERION_DEEPEST ? (uint32_t)frames : 0;
    return criterion;
}

uint32_t *plan_tests_to_run(const Plan *plan, const Suite *suite, uint32_t *count) {
    uint32_t *order = NEW_ARRAY(uint32_t, suite->test_count);
    uint32_t *named = NEW_ARRAY(uint32_t, plan->tests.count); /* by entry: its test, plus one */
    *count = 0;
    for (uint32_t i = 0; i < suite->test_count; i++) {
        const PlanEntry *entry = plan_find(plan, text_of(suite->tests[i].name));
        if (!entry || (entry->run && named[entry - plan->tests.entries]))
            order[(*count)++] = i;
        else if (entry->run)
            named[entry - plan->tests.entries] = i + 1;
    }
    for (uint32_t i = 0; i < plan->tests.count; i++)
        if (named[i])
            order[(*count)++] = named[i] - 1;
    free(named);
    return order;
}
