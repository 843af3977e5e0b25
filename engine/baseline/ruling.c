#include "baseline/ruling.h"

#include "base/path.h"
#include "baseline/coverage.h"
#include "baseline/idle_classes.h"
#include "baseline/question.h"
#include "baseline/slot_names.h"
#include "baseline/tidy.h"
#include "import/recording_file.h"
#include "support/memory.h"

#include <stdlib.h>

/* NULL if the slot has no file that tells. */
static char *difference_from_slot(const Jvm *asker, const char *slot) {
    PathList files = {0};
    Survey survey = {0};
    Error ignored;
    bool read = recording_files(slot, &files, &ignored) &&
                recording_file_survey(files.paths[files.count - 1], SURVEY_TO_FIRST_TEST, &survey, &ignored);
    char *difference = read ? slot_difference(asker, &survey.jvm) : NULL;
    jvm_release(&survey.jvm);
    path_list_release(&files);
    return difference;
}

static char *why_slot_is_empty(const Baseline *baseline, const char *slot, const Jvm *asker) {
    char *module = module_prefix_of_slot(slot), *why = NULL;
    PathList siblings = baseline_slots(baseline->path, module);
    for (size_t i = siblings.count; !why && i-- > 0;)
        why = difference_from_slot(asker, siblings.paths[i]);
    path_list_release(&siblings);
    free(module);
    return why ? why : copy_string("the baseline has no earlier run of it");
}

/* A share is one of each JVM's time. A time is for all, and goes to those that ask first. */
static int64_t budget_left_ns(const Orders *orders, const Analyses *analyses) {
    if (!orders->has_budget)
        return INT64_MAX;
    if (orders->budget_is_share)
        return (int64_t)(orders->budget * (double)analyses_total_cost(analyses));
    Verdicts earlier = verdicts_read(orders);
    int64_t left_ns = (int64_t)orders->budget;
    for (size_t i = 0; i < earlier.count; i++)
        left_ns -= verdict_number(&earlier.all[i], VERDICT_SELECTED_NS);
    verdicts_release(&earlier);
    return left_ns > 0 ? left_ns : 0;
}

static bool analyse_slot(Layers *layers, Analyses *analyses, const char *slot, SelectOptions options,
                         const Orders *orders, Error *error) {
    if (!layers_add_slot(layers, slot, 0, error))
        return false;
    for (size_t i = 0; i < orders->keep.count; i++)
        layers_keep(layers, orders->keep.all[i]);
    layers_settle(layers);
    options.next_run.trusts_build = options.next_run.has_environment = true;
    options.next_run.ignored = orders->ignored;
    return analyses_make(analyses, layers->evidence, layers->evidence_count, options, error);
}

static const char *why_all_are_wanted(const Ruling *ruling, const Jvm *asker, const Orders *orders) {
    if (orders->all)
        return "--all was given";
    if (orders->is_last_pass)
        return "each pass made further tests due";
    if (question_names_tests(asker))
        return "the command names its tests";
    if (orders->coverage && ruling->jacoco.is_attached && !ruling->jacoco.appends)
        return "JaCoCo's agent does not append to a file, so no coverage can be carried forward";
    return NULL;
}

Ruling ruling_make(Baseline *baseline, const char *slot, const Jvm *asker, const Orders *orders) {
    Ruling ruling = {.jacoco = jacoco_agent_of(jvm_property(asker, "arguments")), .is_audited = orders->all};
    Layers layers = {0};
    Analyses analyses = {0};
    Error error;
    const char *wanted = why_all_are_wanted(&ruling, asker, orders);
    if (!analyse_slot(&layers, &analyses, slot, (SelectOptions){.next_run.asker = asker}, orders, &error)) {
        ruling.damage = copy_string(error.message);
        ruling.everything = copy_string("the baseline was damaged");
        slot_forget(slot);
    } else {
        if (orders->coverage && ruling.jacoco.appends)
            coverage_carry(slot, &analyses, wanted ? NULL : ruling.jacoco.file);
        if (analyses.count > 0)
            selection_make(&ruling.selection, &analyses, budget_left_ns(orders, &analyses));
        ruling.everything = wanted                ? copy_string(wanted)
                            : analyses.count == 0 ? why_slot_is_empty(baseline, slot, asker)
                                                  : NULL;
        /* JaCoCo's data of a changed class is made anew, and a search for tests may be what covers it. */
        if ((!ruling.everything || ruling.is_audited) && !orders->coverage)
            ruling.idle = idle_classes(&analyses, &ruling.selection);
        if (baseline_take_alone(baseline)) {
            tidy_layers(&layers, &analyses);
            tidy_slots(slot);
        }
    }
    analyses_release(&analyses);
    layers_release(&layers);
    return ruling;
}

/* Gradle itself runs the task if a disabled test has changed. */
static bool has_due_test(const Selection *selection) {
    for (uint32_t i = 0; i < selection->count; i++)
        if (selection->suite.tests[selection->tests[i]].keep != KEEP_NOT_RUN)
            return true;
    return false;
}

static bool slot_is_idle(Ruling *ruling, const char *slot, const char *checkout, const Orders *orders) {
    Layers layers = {0};
    Analyses analyses = {0};
    Error left_to_the_jvm;
    bool analysed =
        analyse_slot(&layers, &analyses, slot, (SelectOptions){.root = checkout}, orders, &left_to_the_jvm) &&
        analyses.count > 0;
    if (analysed)
        selection_make(&ruling->selection, &analyses, INT64_MAX);
    analyses_release(&analyses);
    layers_release(&layers);
    return analysed && !has_due_test(&ruling->selection);
}

/* Only a JVM works out where the checkout's top is, so each directory above is tried. */
char *ruling_find_idle_slot(Ruling *ruling, const Baseline *baseline, const char *task,
                            const Orders *orders) {
    *ruling = (Ruling){0};
    char *directory = realpath(".", NULL), *idle = NULL;
    bool found = false;
    for (Text top = text_of(directory ? directory : ""); !found && top.length > 0; top = path_parent(top)) {
        char *module = module_prefix(path_below(directory, top), task), *checkout = copy_text(top);
        PathList slots = baseline_slots(baseline->path, module);
        found = slots.count > 0;
        if (found && slot_is_idle(ruling, slots.paths[slots.count - 1], checkout, orders))
            idle = copy_string(slots.paths[slots.count - 1]);
        path_list_release(&slots);
        free(checkout);
        free(module);
    }
    free(directory);
    return idle;
}

void ruling_release(Ruling *ruling) {
    selection_release(&ruling->selection);
    name_table_release(&ruling->idle);
    free(ruling->everything);
    free(ruling->damage);
    free(ruling->jacoco.file);
    *ruling = (Ruling){0};
}
