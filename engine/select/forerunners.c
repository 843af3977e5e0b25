#include "select/forerunners.h"

#include "model/metrics.h"
#include "select/new_tests.h"
#include "select/shared_views.h"
#include "support/memory.h"

/* For all of them, and less than any second pass takes. */
static const int64_t MOST_NS = 1000000000;

/* Its class may have no recorded test, and then any test stands for it. */
static Text class_to_go_by(const SharedViews *shared, const char *new_test) {
    Text name = class_of_test(new_test);
    for (const Analysis *at = shared->analyses; at < shared->analyses + shared->count; at++)
        for (uint32_t i = 0; i < at->evidence.suite->test_count; i++)
            if (text_equal(class_of_test(at->actors.all[i].name), name))
                return name;
    return text_of("");
}

static bool is_test_of(const Actor *actor, Text class_name) {
    return actor->kind == ACTOR_TEST &&
           (class_name.length == 0 || text_equal(class_of_test(actor->name), class_name));
}

static bool is_read_by(const SharedViews *shared, const View *views, Text class_name) {
    for (size_t i = 0; i < shared->count; i++)
        for (size_t j = 0; j < views[i].readers.count; j++)
            if (is_test_of(&shared->analyses[i].actors.all[views[i].readers.ids[j]], class_name))
                return true;
    return false;
}

typedef struct {
    Analysis *analysis;
    uint32_t test, subject;
    int64_t cost_ns;
    bool is_due;
} Writer;

/* What the class's tests need, such as a Spring context, the new test will pay for anyway. */
static Playback playback_after_class(const Analysis *analysis, Text class_name) {
    Playback playback = playback_start(analysis->evidence.suite);
    for (uint32_t i = 0; i < analysis->evidence.suite->test_count && class_name.length > 0; i++)
        if (is_test_of(&analysis->actors.all[i], class_name))
            playback_pay(&playback, i);
    return playback;
}

static void find_quickest(Analysis *analysis, const View *view, Text class_name, Writer *best) {
    Playback playback = playback_after_class(analysis, class_name);
    for (size_t i = 0; i < view->writers.count && !best->is_due; i++) {
        uint32_t test = analysis_test_for(analysis, view->writers.ids[i]);
        if (test == NO_ACTOR)
            continue;
        Writer writer = {analysis, test, view->subject, playback_cost_of(&playback, test),
                         impact_makes_due(&analysis->impact, test)};
        if (writer.is_due || !best->analysis || writer.cost_ns < best->cost_ns)
            *best = writer;
    }
    playback_release(&playback);
}

static void demand(const Writer *writer, const char *new_test) {
    Impact *impact = &writer->analysis->impact;
    impact->rule = RULE_NEW_SHARING;
    impact->findings[writer->test].in_order = true;
    impact->findings[writer->test].demand = impact_add_cause(
        impact, format_string("it writes %s, which the new test %s is likely to read",
                              impact->recording->subjects.all[writer->subject].name, new_test));
}

/* Gives whether it brought any. */
static bool bring_for_class(const SharedViews *shared, const char *new_test, int64_t *left_ns) {
    Text class_name = class_to_go_by(shared, new_test);
    bool brought = false;
    for (size_t state = 0; state < shared->states.count; state++) {
        const View *views = &shared->views[state * shared->count];
        if (!is_read_by(shared, views, class_name))
            continue;
        Writer best = {0};
        for (size_t i = 0; i < shared->count; i++)
            if (views[i].writers.count > 0)
                find_quickest(&shared->analyses[i], &views[i], class_name, &best);
        if (best.analysis && !best.is_due && best.cost_ns <= *left_ns) {
            demand(&best, new_test);
            *left_ns -= best.cost_ns;
            brought = true;
        }
    }
    return brought;
}

static bool is_recorded(const Analysis *analyses, size_t count, const char *test) {
    for (size_t i = 0; i < count; i++)
        if (scope_named(&analyses[i].evidence.recording->tests, test))
            return true;
    return false;
}

bool forerunners_bring(Analysis *analyses, size_t count) {
    /* A test that the command never runs stays new to the older recordings. */
    const Analysis *newest = &analyses[count - 1];
    NameTable added = {0}, classes = {0};
    if (newest->comparison.next_run.asker)
        tests_added(newest, &added);
    SharedViews shared = added.count > 0 ? shared_views_make(analyses, count) : (SharedViews){0};
    int64_t left_ns = MOST_NS;
    bool brought = false;
    for (uint32_t i = 0; i < added.count; i++) {
        const char *test = name_table_name(&added, i);
        uint32_t next = classes.count;
        if (!is_recorded(analyses, count, test) && name_table_add(&classes, class_of_test(test)) == next)
            brought |= bring_for_class(&shared, test, &left_ns);
    }
    shared_views_release(&shared);
    name_table_release(&classes);
    name_table_release(&added);
    return brought;
}
