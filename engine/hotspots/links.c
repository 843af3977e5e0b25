#include "hotspots/trials.h"
#include "model/metrics.h"

typedef struct {
    const Trials *trials;
    TypicalEdit *edit;
    HotspotList list;
    NameTable topics; /* indexed as the list is */
} Survey;

/* What they add to the time. */
static int64_t pay(Playback *playback, IdSet tests) {
    int64_t before = playback->elapsed_ns;
    for (uint32_t i = 0; i < tests.count; i++)
        playback_pay(playback, tests.ids[i]);
    return playback->elapsed_ns - before;
}

static void charge_link(Survey *survey, const Reason *reason, IdSet tests, int64_t mean_ns) {
    uint32_t index = name_table_add(&survey->topics, text_of(reason->topic));
    if (index == survey->list.count)
        hotspot_add(&survey->list, reason->words)->rule = reason->rule;
    Hotspot *link = &survey->list.all[index];
    link->time_ns += mean_ns;
    link->edit_count++;
    id_set_add_all(&link->tests, tests);
}

/* A set-up is charged to the first reason that needs it, and the direct one goes first. */
static void try_edit(Survey *survey, const Target *method) {
    const Trials *trials = survey->trials;
    int64_t share = (int64_t)survey->edit->tried_count;
    Reasons reasons = what_if_changed(trials->what_if, method, 1);
    Playback playback = playback_start(trials->suite);
    pay(&playback, trials->always);
    for (int direct = 1; direct >= 0; direct--) {
        for (const Reason *reason = reasons.all; reason < reasons.all + reasons.count; reason++) {
            if (reason->is_direct != direct)
                continue;
            IdSet added =
                id_set_difference((IdSet){reason->tests.ids, (uint32_t)reason->tests.count}, trials->always);
            if (direct)
                survey->edit->direct_ns += pay(&playback, added) / share;
            else if (added.count > 0)
                charge_link(survey, reason, added, pay(&playback, added) / share);
            id_set_release(&added);
        }
    }
    survey->edit->time_ns += playback.elapsed_ns / share;
    playback_release(&playback);
    reasons_release(&reasons);
}

HotspotList trials_find_links(const Trials *trials, TypicalEdit *edit) {
    const Targets *methods = what_if_targets(trials->what_if, TARGET_METHOD);
    size_t count = methods->count < trials->most_trials ? methods->count : trials->most_trials;
    *edit = (TypicalEdit){.method_count = methods->count, .tried_count = count};
    Survey survey = {trials, .edit = edit};
    /* The methods are sorted by their tests' time, so evenly spaced ones are a stratified sample. */
    for (size_t i = 0; i < count; i++)
        try_edit(&survey, &methods->all[(2 * i + 1) * methods->count / (2 * count)]);
    name_table_release(&survey.topics);
    hotspot_list_finish(&survey.list, trials->limit);
    return survey.list;
}
