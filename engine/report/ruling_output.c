#include "report/ruling_output.h"

#include "model/metrics.h"
#include "report/plan_file.h"
#include "support/human.h"
#include "support/memory.h"
#include "support/terminal.h"

#include <inttypes.h>
#include <stdlib.h>

/* Tests that a plan does not name run in the build's own order. That is the order to keep for tests that
 * share state, around a new test that may, and where there is nothing to tell the tests apart. */
static bool *find_unnamed(const Selection *selection) {
    const Suite *suite = &selection->suite;
    bool *unnamed = NEW_ARRAY(bool, suite->test_count), *classes = NEW_ARRAY(bool, suite->class_count);
    for (const uint32_t *test = selection->tests; test < selection->tests + selection->count; test++)
        classes[suite_outermost_class(suite, *test)] |=
            selection->in_order[*test] || (selection->everything && selection->over_budget == 0) ||
            (selection->rules[*test] && strcmp(selection->rules[*test], "new-test") == 0);
    for (const uint32_t *test = selection->tests; test < selection->tests + selection->count; test++)
        unnamed[*test] = classes[suite_outermost_class(suite, *test)];
    free(classes);
    return unnamed;
}

/* Adds the idle classes to the draft's notes. */
static bool write_with_idle(PlanDraft draft, const NameTable *idle, const char *path, Error *error) {
    PlanNote *notes = NEW_ARRAY(PlanNote, draft.note_count + idle->count);
    memcpy(notes, draft.notes, draft.note_count * sizeof *notes);
    for (uint32_t i = 0; i < idle->count; i++)
        notes[draft.note_count++] = (PlanNote){PLAN_IDLE, name_table_name(idle, i)};
    draft.notes = notes;
    bool written = plan_write(&draft, path, error);
    free(notes);
    return written;
}

bool ruling_write_answer(const Ruling *ruling, RulingPlaces places, const char *path, Error *error) {
    const Selection *selection = ruling->everything ? &(Selection){0} : &ruling->selection;
    PlanNote notes[] = {{"run", places.id}, {VERDICT_LAYER, places.layer}};
    bool *unnamed = find_unnamed(selection);
    bool written = write_with_idle((PlanDraft){&selection->suite, selection->tests, selection->count,
                                               .notes = notes, .note_count = 2, .unnamed = unnamed},
                                   ruling->everything ? &(NameTable){0} : &ruling->idle, path, error);
    free(unnamed);
    return written;
}

/* Less the shared work that only removed tests needed: skipping saves none of that. */
static int64_t full_ns(const Suite *suite) {
    uint32_t *all = NEW_ARRAY(uint32_t, suite->test_count);
    for (uint32_t i = 0; i < suite->test_count; i++)
        all[i] = i;
    int64_t ns = selection_cost(suite, all, suite->test_count);
    free(all);
    return ns;
}

static int64_t chosen_ns(const Ruling *ruling) {
    const Selection *selection = &ruling->selection;
    return ruling->everything ? full_ns(&selection->suite)
                              : selection_cost(&selection->suite, selection->tests, selection->count);
}

bool ruling_write_verdict(const Ruling *ruling, RulingPlaces places, const Orders *orders, Error *error) {
    const Selection *selection = &ruling->selection;
    const JacocoAgent *jacoco = &ruling->jacoco;
    char *numbers[] = {
        format_string("%" PRId64, chosen_ns(ruling)), format_string("%" PRId64, full_ns(&selection->suite)),
        format_string("%" PRId64, selection->costliest_ns), format_string("%" PRId64, jacoco->start)};
    PlanNote notes[] = {
        {VERDICT_MODULE, places.module},
        {VERDICT_SLOT, places.slot},
        {VERDICT_LAYER, places.layer},
        {VERDICT_EVERYTHING, ruling->everything},
        {VERDICT_AUDITED, ruling->is_audited ? "yes" : NULL},
        {VERDICT_DAMAGE, ruling->damage},
        {VERDICT_SELECTED_NS, numbers[0]},
        {VERDICT_TOTAL_NS, numbers[1]},
        {VERDICT_COSTLIEST, ruling->everything ? NULL : selection->costliest},
        {VERDICT_COSTLIEST_NS, numbers[2]},
        {VERDICT_JACOCO, jacoco->appends ? jacoco->file : NULL},
        {VERDICT_JACOCO_START, numbers[3]},
    };
    char *path = verdict_path(orders, places.id);
    bool written = write_with_idle((PlanDraft){&selection->suite, selection->tests, selection->count,
                                               (const char *const *)selection->because, notes,
                                               sizeof notes / sizeof *notes, selection->rules, NULL},
                                   &ruling->idle, path, error);
    free(path);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        free(numbers[i]);
    return written;
}

void ruling_announce(const Ruling *ruling) {
    const Selection *selection = &ruling->selection;
    const char *everything = ruling->everything ? ruling->everything : selection->everything;
    if (ruling->damage)
        notice("%s", ruling->damage);
    if (everything)
        notice("running all tests, since %s", everything);
    else
        notice("%s of %s due, about %s of %s", human_count(selection->count).text,
               human_plural(selection->suite.test_count, "test").text, human_duration(chosen_ns(ruling)).text,
               human_duration(full_ns(&selection->suite)).text);
}
