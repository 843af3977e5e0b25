#include "baseline/review.h"

#include "base/file.h"
#include "baseline/coverage.h"
#include "baseline/question.h"
#include "baseline/tidy.h"
#include "launch/directories.h"
#include "support/memory.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Ledger *ledger;
    const Orders *orders;
    Verdicts verdicts;
    bool is_alone;
    Unfinished unfinished;
} Review;

static bool have_same_note(const Plan *a, const Plan *b, const char *key) {
    const char *one = plan_note(a, key, 0), *other = plan_note(b, key, 0);
    return one && other && strcmp(one, other) == 0;
}

static bool is_last_of_slot(const Review *review, const Plan *verdict) {
    for (const Plan *later = verdict + 1; later < review->verdicts.all + review->verdicts.count; later++)
        if (have_same_note(verdict, later, VERDICT_SLOT))
            return false;
    return true;
}

/* Modules may append to one file in turn. */
static void update_coverage(Review *review, const Plan *verdict, const Analyses *analyses,
                            const Recording *own) {
    const char *file = plan_note(verdict, VERDICT_JACOCO, 0);
    Buffer contents = {0};
    Error deleted;
    if (!review->orders->coverage || !file)
        return;
    file_read(file, &contents, &deleted);
    size_t start = (size_t)verdict_number(verdict, VERDICT_JACOCO_START), end = contents.length;
    for (const Plan *other = review->verdicts.all; other < review->verdicts.all + review->verdicts.count;
         other++) {
        size_t others_start = (size_t)verdict_number(other, VERDICT_JACOCO_START);
        if (have_same_note(verdict, other, VERDICT_JACOCO) && others_start > start && others_start < end)
            end = others_start;
    }
    Text data = start < end ? (Text){(const char *)contents.bytes + start, end - start} : text_of("");
    review->unfinished.lost_coverage |=
        coverage_update(plan_note(verdict, VERDICT_SLOT, 0), analyses, own, data);
    buffer_release(&contents);
}

/* Another pass gains nothing if the tests were due already, and the command does not reach them. */
static bool makes_skipped_test_due(const Plan *verdict, Analyses *analyses) {
    Selection now;
    bool found = false;
    selection_make(&now, analyses, INT64_MAX);
    for (uint32_t i = 0; !found && i < now.count; i++) {
        const PlanEntry *entry = plan_find(verdict, text_of(now.suite.tests[now.tests[i]].name));
        found = entry && !entry->run;
    }
    selection_release(&now);
    return found;
}

/* The layer's own JVM stands for the next to ask. A single layer has shown all its sharing by itself. */
static void review_slot(Review *review, const Plan *verdict, const Layers *layers, const Layer *own) {
    Analyses analyses = {0};
    Error left_to_next_run;
    NextRun next_run = {
        .asker = own->recording.jvms, .trusts_build = true, .ignored = review->orders->ignored};
    bool analysed = (layers->evidence_count > 1 || review->orders->coverage) &&
                    analyses_make(&analyses, layers->evidence, layers->evidence_count,
                                  (SelectOptions){.next_run = next_run}, &left_to_next_run);
    if (analysed) {
        review->unfinished.shares_anew |= analyses.shares_anew &&
                                          !plan_note(verdict, VERDICT_EVERYTHING, 0) &&
                                          makes_skipped_test_due(verdict, &analyses);
        update_coverage(review, verdict, &analyses, &own->recording);
    }
    if (review->is_alone && is_last_of_slot(review, verdict)) {
        tidy_layers(layers, analysed ? &analyses : NULL);
        tidy_slots(plan_note(verdict, VERDICT_SLOT, 0));
    }
    analyses_release(&analyses);
}

static void review_verdict(Review *review, const Plan *verdict) {
    const char *path = plan_note(verdict, VERDICT_LAYER, 0);
    Layers layers = {0};
    Error left_to_next_run;
    bool has_run = path && layer_has_files(path);
    if (has_run && layers_add_slot(&layers, plan_note(verdict, VERDICT_SLOT, 0), 0, &left_to_next_run))
        layers_settle(&layers);
    const Layer *own = has_run ? layers_find(&layers, path) : NULL;
    Recording outside_slot = {0};
    if (has_run && !own)
        layer_load(path, &outside_slot, &left_to_next_run);
    ledger_add(review->ledger, verdict, own ? &own->recording : &outside_slot);
    if (own && layers.evidence && own->recording.jvm_count > 0)
        review_slot(review, verdict, &layers, own);
    if (path && !has_run && review->is_alone)
        directory_remove(path);
    recording_release(&outside_slot);
    layers_release(&layers);
}

Unfinished review_pass(Ledger *ledger, Baseline *baseline, const Orders *orders) {
    Review review = {ledger, orders, verdicts_read(orders), .is_alone = baseline_take_alone(baseline)};
    size_t ran_before = ledger->ran_count;
    for (size_t i = 0; i < review.verdicts.count; i++)
        review_verdict(&review, &review.verdicts.all[i]);
    ledger_close_pass(ledger, ran_before);
    baseline_share(baseline);
    verdicts_release(&review.verdicts);
    return review.unfinished;
}

void review_undo_coverage(const Orders *orders) {
    Verdicts verdicts = verdicts_read(orders);
    for (size_t i = verdicts.count; orders->coverage && i-- > 0;) {
        const char *file = plan_note(&verdicts.all[i], VERDICT_JACOCO, 0);
        if (file && truncate(file, verdict_number(&verdicts.all[i], VERDICT_JACOCO_START)) != 0)
            unlink(file);
    }
    verdicts_release(&verdicts);
}
