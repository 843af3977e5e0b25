#include "model/evaluation.h"
#include "model/metrics.h"
#include "os/os.h"
#include "report/page/page.h"
#include "support/json.h"
#include "support/memory.h"

#include <stdlib.h>

/* By method, how many of its branches the plan leaves out. The caller frees the counts. */
static uint32_t *count_lost(const Page *page, const RecordedSuite *branches) {
    Playback playback = playback_start(&branches->suite);
    for (uint32_t i = 0; i < page->test_count; i++)
        playback_run(&playback, page->tests[i]);
    uint32_t *lost = NEW_ARRAY(uint32_t, page->nights->tree.method_count);
    for (uint32_t i = 0; i < branches->suite.requirement_count; i++)
        if (!playback.covered[i])
            lost[requirement_at(&branches->requirements, branches->keys[i]).method]++;
    playback_release(&playback);
    return lost;
}

static int compare_most_first(const void *left, const void *right, void *context) {
    const uint32_t *lost = context, a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return lost[a] != lost[b] ? (lost[a] > lost[b] ? -1 : 1) : (a > b) - (a < b);
}

json_t *page_lost_branches(const Page *page) {
    if (page->input->is_matrix || !recording_has_branches(&page->input->recording))
        return json_null();
    RecordedSuite branches;
    input_suite_under(page->input, (Criterion){.kind = CRITERION_BRANCH}, &branches);
    const CallTree *tree = &page->nights->tree;
    uint32_t *lost = count_lost(page, &branches), *methods = NEW_ARRAY(uint32_t, tree->method_count);
    uint32_t lost_count = 0, method_count = 0;
    for (uint32_t method = 0; method < tree->method_count; method++) {
        lost_count += lost[method];
        if (lost[method] > 0)
            methods[method_count++] = method;
    }
    os_sort(methods, method_count, sizeof *methods, compare_most_first, lost);
    json_t *list = json_array();
    for (uint32_t i = 0; i < method_count && i < page->limit; i++)
        json_push(list, json_pack("{so si}", "name", json_text(tree->methods[methods[i]].frame), "lost",
                                  (int)lost[methods[i]]));
    json_t *loss = json_pack("{si si si so}", "count", (int)branches.suite.requirement_count, "lost",
                             (int)lost_count, "method_count", (int)method_count, "methods", list);
    free(methods);
    free(lost);
    recorded_suite_release(&branches);
    return loss;
}

json_t *page_lost_faults(const Page *page) {
    const Faults *faults = page->faults;
    if (!faults)
        return json_null();
    Evaluation evaluation = evaluate_plan(page->tests, page->test_count, page->suite, faults, 1);
    json_t *names = json_array();
    for (uint32_t i = 0; i < evaluation.lost.count && i < page->limit; i++)
        json_push(names, json_text(name_table_name(&faults->names, evaluation.lost.ids[i])));
    json_t *loss = json_pack("{si si so sf sf}", "count", (int)faults->count, "lost",
                             (int)evaluation.lost.count, "names", names, "fastest_lost",
                             faults->count - evaluation.baselines[BASELINE_FASTEST].found, "random_lost",
                             faults->count - evaluation.baselines[BASELINE_RANDOM].found);
    evaluation_release(&evaluation);
    return loss;
}
