#include "launch/run_comparison.h"

#include "model/former_names.h"
#include "model/run_order.h"
#include "model/shared_costs.h"
#include "model/suite.h"
#include "support/memory.h"

#include <stdlib.h>

static void add_name(TestNames *list, const char *name) {
    RESERVE(list->names, list->capacity, list->count + 1);
    list->names[list->count++] = name;
}

static bool takes(const Schedule *schedule, const char *test) {
    const PlanEntry *amended = schedule->amendments ? plan_find(schedule->amendments, text_of(test)) : NULL;
    return !(amended && !amended->run) && schedule_takes(schedule, schedule_place(schedule, text_of(test)));
}

static Text class_of(const char *test) {
    return (Text){test, strcspn(test, "#")};
}

static int64_t add_times(int64_t a, int64_t b) {
    return a < INT64_MAX - b ? a + b : INT64_MAX;
}

/* A test's time, with the set-up of those classes around it that are not yet in `paid`. */
static int64_t time_with_setup(const Plan *plan, const PlanEntry *entry, NameTable *paid) {
    int64_t ns = entry->cost_ns == PLAN_COST_UNKNOWN ? 0 : entry->cost_ns;
    for (Text class = class_of(entry->name); class.length; class = outer_class_of(class)) {
        uint32_t next = paid->count;
        if (name_table_add(paid, class) == next)
            ns = add_times(ns, plan_setup_ns(plan, class));
    }
    return ns;
}

/* A test's shared costs that are not yet marked in `paid`. */
static int64_t unpaid_needs(const Plan *plan, const PlanEntry *entry, bool *paid) {
    int64_t ns = 0;
    const char *needs = entry->needs;
    for (uint32_t need; (need = plan_next_need(plan, &needs)); paid[need] = true)
        ns = add_times(ns, paid[need] ? 0 : plan->shared_ns[need]);
    return ns;
}

static int64_t shared_time(const Schedule *schedule, bool in_full) {
    const Plan *plan = schedule->plan;
    bool *paid = NEW_ARRAY(bool, (size_t)plan->note_count + 1);
    int64_t ns = 0;
    for (const PlanEntry *entry = plan->tests.entries; entry < plan->tests.entries + plan->tests.count;
         entry++)
        if (in_full || takes(schedule, entry->name))
            ns = add_times(ns, unpaid_needs(plan, entry, paid));
    free(paid);
    return ns;
}

Forecast forecast_schedule(const Schedule *schedule) {
    const Plan *plan = schedule->plan;
    Forecast forecast = {.total = plan->tests.count,
                         .predicted_shared_ns = shared_time(schedule, false),
                         .full_shared_ns = shared_time(schedule, true)};
    forecast.predicted_ns = forecast.predicted_shared_ns;
    forecast.full_ns = forecast.full_shared_ns;
    NameTable paid = {0}, paid_in_full = {0};
    bool has_times = false;
    for (const PlanEntry *entry = plan->tests.entries; entry < plan->tests.entries + plan->tests.count;
         entry++) {
        has_times |= entry->cost_ns != PLAN_COST_UNKNOWN;
        forecast.full_ns = add_times(forecast.full_ns, time_with_setup(plan, entry, &paid_in_full));
        if (takes(schedule, entry->name)) {
            forecast.planned++;
            forecast.predicted_ns = add_times(forecast.predicted_ns, time_with_setup(plan, entry, &paid));
        }
    }
    name_table_release(&paid);
    name_table_release(&paid_in_full);
    if (!has_times)
        forecast.predicted_ns = forecast.full_ns = PLAN_COST_UNKNOWN;
    return forecast;
}

/* A planned test's place once each class's tests stand together: the ranks of the classes around it,
 * outermost first, then its own. Deeper nesting than this is told apart by the test's rank alone. */
enum { MOST_LEVELS = 8 };
typedef struct {
    uint32_t ranks[MOST_LEVELS];
    uint32_t entry;
} Path;

static int compare_paths(const void *left, const void *right) {
    const Path *a = left, *b = right;
    for (int level = 0; level < MOST_LEVELS; level++)
        if (a->ranks[level] != b->ranks[level])
            return a->ranks[level] < b->ranks[level] ? -1 : 1;
    return 0;
}

static Path path_of(const char *test, uint32_t entry, NameTable *classes, uint32_t **class_ranks,
                    size_t *capacity) {
    Path path = {.entry = entry};
    int depth = 0;
    for (Text class = class_of(test); class.length; class = outer_class_of(class))
        depth++;
    for (int level = 0; level < MOST_LEVELS; level++)
        path.ranks[level] = entry;
    for (Text class = class_of(test); class.length; class = outer_class_of(class)) {
        uint32_t next = classes->count, index = name_table_add(classes, class);
        RESERVE(*class_ranks, *capacity, classes->count);
        if (index == next)
            (*class_ranks)[index] = entry;
        if (--depth < MOST_LEVELS - 1)
            path.ranks[depth] = (*class_ranks)[index];
    }
    return path;
}

/* By entry, from 1; 0 for a test that this run leaves out. */
static uint32_t *runnable_positions(const Schedule *schedule, bool *regrouped) {
    const PlanList *tests = &schedule->plan->tests;
    Path *paths = NEW_ARRAY(Path, tests->count);
    NameTable classes = {0};
    uint32_t *class_ranks = NULL, count = 0;
    size_t capacity = 0;
    for (uint32_t i = 0; i < tests->count; i++)
        if (takes(schedule, tests->entries[i].name))
            paths[count++] = path_of(tests->entries[i].name, i, &classes, &class_ranks, &capacity);
    qsort(paths, count, sizeof *paths, compare_paths);
    uint32_t *positions = NEW_ARRAY(uint32_t, tests->count);
    for (uint32_t i = 0; i < count; i++) {
        positions[paths[i].entry] = i + 1;
        *regrouped |= i > 0 && paths[i].entry < paths[i - 1].entry;
    }
    name_table_release(&classes);
    free(class_ranks);
    free(paths);
    return positions;
}

/* Marks a longest rising subsequence of `values`, by patience sorting. */
static bool *longest_rising(const uint32_t *values, size_t count) {
    size_t *ends = NEW_ARRAY(size_t, count), *before = NEW_ARRAY(size_t, count), length = 0;
    for (size_t i = 0; i < count; i++) {
        size_t low = 0, high = length;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (values[ends[middle]] < values[i])
                low = middle + 1;
            else
                high = middle;
        }
        before[i] = low ? ends[low - 1] : 0;
        ends[low] = i;
        length += low == length;
    }
    bool *marks = NEW_ARRAY(bool, count);
    for (size_t at = length ? ends[length - 1] : 0; length > 0; length--, at = before[at])
        marks[at] = true;
    free(ends);
    free(before);
    return marks;
}

static void find_misordered(RunComparison *comparison, const Plan *plan, const Recording *recording,
                            const uint32_t *positions) {
    TestNames planned = {0};
    uint32_t *values = NEW_ARRAY(uint32_t, comparison->ran.count);
    for (size_t i = 0; i < comparison->ran.count; i++) {
        const PlanEntry *entry = plan_entry_of_scope(plan, &recording->tests.scopes[i]);
        if (entry && positions[entry - plan->tests.entries]) {
            values[planned.count] = positions[entry - plan->tests.entries];
            add_name(&planned, comparison->ran.names[i]);
        }
    }
    bool *in_place = longest_rising(values, planned.count);
    for (size_t i = 0; i < planned.count; i++)
        if (!in_place[i])
            add_name(&comparison->misordered, planned.names[i]);
    free(in_place);
    free(values);
    free(planned.names);
}

int64_t recording_total_ns(const Recording *recording) {
    int64_t ns = recording_shared_cost(recording);
    for (uint32_t i = 0; i < recording->tests.count; i++)
        ns += recording->tests.scopes[i].cost_ns;
    for (uint32_t i = 0; i < recording->classes.count; i++)
        ns += recording->classes.scopes[i].cost_ns;
    return ns;
}

uint32_t recording_count_failed(const Recording *recording) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < recording->tests.count; i++)
        count += recording->tests.scopes[i].outcome == OUTCOME_FAILED;
    return count;
}

uint32_t recording_count_incomplete(const Recording *recording) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < recording->tests.count; i++)
        count += (recording->tests.scopes[i].flags & SCOPE_INCOMPLETE) != 0;
    return count;
}

TestNames recording_order_dependent_tests(const Recording *recording) {
    TestNames names = {0};
    for (uint32_t i = 0; i < recording->tests.count; i++) {
        const Scope *test = &recording->tests.scopes[i];
        const Execution *first = test->executions, *last = first + test->execution_count - 1;
        if (jvm_is_reversed(&recording->jvms[first->jvm]) != jvm_is_reversed(&recording->jvms[last->jvm]) &&
            (first->outcome == OUTCOME_FAILED) != (last->outcome == OUTCOME_FAILED))
            add_name(&names, test->name);
    }
    return names;
}

static void note_overdue(RunComparison *comparison, const PlanEntry *entry, int64_t real_ns) {
    if (entry->cost_ns != PLAN_COST_UNKNOWN && real_ns - entry->cost_ns > comparison->overdue_ns) {
        comparison->most_overdue = entry->name;
        comparison->overdue_ns = real_ns - entry->cost_ns;
    }
}

void run_comparison_make(RunComparison *comparison, const Schedule *schedule, const Recording *recording) {
    const Plan *plan = schedule->plan;
    *comparison =
        (RunComparison){.forecast = forecast_schedule(schedule), .real_ns = recording_total_ns(recording)};
    uint32_t *positions = runnable_positions(schedule, &comparison->regrouped);
    bool *seen = NEW_ARRAY(bool, plan->tests.count);
    for (const Scope *test = recording->tests.scopes; comparison->ran.count < recording->tests.count;
         test++) {
        add_name(&comparison->ran, test->name);
        const PlanEntry *entry = plan_entry_of_scope(plan, test);
        if (entry) {
            seen[entry - plan->tests.entries] = true;
            note_overdue(comparison, entry, test->cost_ns);
        }
        if (!entry)
            add_name(&comparison->unknown, test->name);
        else if (!positions[entry - plan->tests.entries])
            add_name(&comparison->unwanted, test->name);
    }
    for (uint32_t i = 0; i < plan->tests.count; i++)
        if (positions[i] && !seen[i])
            add_name(&comparison->missing, plan->tests.entries[i].name);
    comparison->reversed = recording_is_reversed(recording);
    if (!comparison->reversed)
        find_misordered(comparison, plan, recording, positions);
    free(seen);
    free(positions);
}

bool run_did_its_part(const RunComparison *comparison) {
    return comparison->ran.count > 0 || comparison->forecast.planned == 0;
}

void run_comparison_release(RunComparison *comparison) {
    free(comparison->ran.names);
    free(comparison->unknown.names);
    free(comparison->unwanted.names);
    free(comparison->missing.names);
    free(comparison->misordered.names);
    *comparison = (RunComparison){0};
}
