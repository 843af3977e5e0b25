#include "report/diff/formats.h"
#include "support/human.h"

#include <math.h>

/* How much is said under one item. */
enum { MOST_CALLEES = 3, MOST_CAUSES = 2, MOST_CHANGED_METHODS = 3 };

static Human human_ms(double ms) {
    return human_duration(llround(ms * 1e6));
}

static LineRole heading_for(const Diff *diff, Check check) {
    return check_fails(diff, check) ? LINE_ALARM : LINE_HEADING;
}

static void say_title(Outline *outline, const Diff *diff) {
    const Timing *timing = &diff->timing;
    const Names *lists = diff->outcomes.lists;
    const struct {
        Check check;
        size_t count;
        const char *noun;
    } findings[] = {
        {CHECK_FAILED, lists[NEWLY_FAILING].count, "newly failing test"},
        {CHECK_FLAKY, lists[NEWLY_FLAKY].count, "newly flaky test"},
        {CHECK_SLOWER, timing->tests.count, "slower test"},
        {CHECK_SLOWER, timing->classes.count, "slower class"},
        {CHECK_UNCOVERED, diff->uncovered.count, "uncovered method"},
        {CHECK_PATHS, diff->paths.lost.count, "lost path"},
        {CHECK_PATHS, diff->requirements.lost.count, "lost requirement"},
        {CHECK_STALE, 1, "stale plan"},
    };
    OUTLINE_SAY(outline, LINE_TITLE, "%s", diff_fails(diff) ? "Failed" : "No check failed");
    const char *separator = ": ";
    for (size_t i = 0; i < sizeof findings / sizeof *findings; i++) {
        if (findings[i].count > 0 && check_fails(diff, findings[i].check)) {
            outline_words(outline, "%s%s", separator, human_plural(findings[i].count, findings[i].noun).text);
            separator = ", ";
        }
    }
}

static void say_what_was_compared(Outline *outline, const Nights *nights) {
    const Recording *tonight = nights_new(nights), *old = tonight - 1;
    outline_line(outline, LINE_NOTE);
    outline_name(outline, tonight->label);
    outline_words(outline, " against ");
    outline_name(outline, old->label);
    if (nights->count > 2)
        outline_words(outline, " and %s", human_plural(nights->count - 2, "earlier recording").text);
    OUTLINE_SAY(outline, LINE_NOTE, "%s in %s; before, %s in %s.",
                human_plural(tonight->tests.count, "test").text, human_duration(night_cost_ns(tonight)).text,
                human_count(old->tests.count).text, human_duration(night_cost_ns(old)).text);
    if (nights_same_code(nights, nights->count - 2, nights->count - 1))
        outline_words(outline, " The code is the same.");
}

static void say_caveats(Outline *outline, const Diff *diff) {
    const Timing *timing = &diff->timing;
    if (timing->waited_share >= 0.1)
        OUTLINE_SAY(outline, LINE_NOTE,
                    "Tests waited for a processor or the garbage collector for %s of their time, which is "
                    "left out below.",
                    human_percent(timing->waited_share).text);
    if (timing->machine_factor >= 1.2)
        OUTLINE_SAY(outline, LINE_NOTE,
                    "The typical test took %.1f times as long. That is put down to the machine, unless you "
                    "pass --same-machine.",
                    timing->machine_factor);
    if (nights_new_is_under_plan(diff->nights))
        OUTLINE_SAY(outline, LINE_NOTE,
                    "The new run was under a plan, so lost paths are those that the plan "
                    "or its order really loses.");
    if (nights_differ_in_order(diff->nights))
        OUTLINE_SAY(outline, LINE_NOTE,
                    "The tests ran in the opposite order, which moves paths and time, so only outcomes fail "
                    "a check.");
    if (!diff->has_paths)
        OUTLINE_SAY(outline, LINE_NOTE, "One side holds only times, so paths are not compared.");
    else if (diff->outcomes.incomplete_count > 0)
        OUTLINE_SAY(outline, LINE_NOTE, "The paths of %s are incomplete, and none of theirs counts as lost.",
                    human_plural(diff->outcomes.incomplete_count, "test").text);
}

static void say_names(Outline *outline, LineRole role, const char *heading, const Names *names) {
    if (names->count == 0)
        return;
    OUTLINE_SAY(outline, role, "%s (%s)", heading, human_count(names->count).text);
    for (size_t i = 0; outline_next_item(outline, i, names->count); i++)
        outline_name(outline, names->names[i]);
}

/* Goes on with the line: "A, B, C and 4 more". Says nothing if the fork has no such call. */
static bool say_callees(Outline *outline, const Nights *nights, const Fork *fork, bool lost,
                        const char *lead) {
    uint32_t count = 0;
    for (const Prong *branch = fork->branches; branch < fork->branches + fork->branch_count; branch++) {
        if (branch->lost != lost || branch->callee == NO_METHOD || count++ >= MOST_CALLEES)
            continue;
        if (count == 1)
            OUTLINE_SAY(outline, LINE_DETAIL, "%s ", lead);
        else
            outline_words(outline, ", ");
        outline_short_name(outline, nights_frame(nights, branch->callee));
    }
    if (count > MOST_CALLEES)
        outline_words(outline, " and %s more", human_count(count - MOST_CALLEES).text);
    return count > 0;
}

static void say_caller(Outline *outline, const Nights *nights, uint32_t caller) {
    if (caller == NO_METHOD)
        outline_words(outline, "test code");
    else
        outline_short_name(outline, nights_frame(nights, caller));
}

static void say_fork_as_cause(Outline *outline, const Nights *nights, const Fork *fork) {
    for (int lost = 0; lost <= 1; lost++) {
        if (say_callees(outline, nights, fork, lost, lost ? "lost calls to" : "new calls to")) {
            outline_words(outline, " from ");
            say_caller(outline, nights, fork->branches->caller);
        }
    }
}

static void say_causes(Outline *outline, const Nights *nights, const Slowdown *slowdown) {
    const IdList *changed = &slowdown->changed_methods;
    for (uint32_t i = 0; i < slowdown->forks.count && i < MOST_CAUSES; i++)
        say_fork_as_cause(outline, nights, &slowdown->forks.forks[i]);
    if (slowdown->forks.count > MOST_CAUSES)
        OUTLINE_SAY(outline, LINE_DETAIL, "other calls changed in %s",
                    human_plural(slowdown->forks.count - MOST_CAUSES, "method").text);
    for (size_t i = 0; i < changed->count && i < MOST_CHANGED_METHODS; i++) {
        if (i == 0)
            outline_line(outline, LINE_DETAIL);
        outline_words(outline, "%s", i == 0 ? "runs changed code in " : ", ");
        outline_short_name(outline, nights_frame(nights, changed->ids[i]));
    }
    if (changed->count > MOST_CHANGED_METHODS)
        outline_words(outline, " and %s more", human_count(changed->count - MOST_CHANGED_METHODS).text);
}

static void say_slowdowns(Outline *outline, const Diff *diff, const char *heading,
                          const Slowdowns *slowdowns) {
    if (slowdowns->count == 0)
        return;
    OUTLINE_SAY(outline, heading_for(diff, CHECK_SLOWER), "%s (%s)", heading,
                human_count(slowdowns->count).text);
    for (size_t i = 0; outline_next_item(outline, i, slowdowns->count); i++) {
        const Slowdown *slowdown = &slowdowns->items[i];
        outline_name(outline, slowdown->key.name);
        outline_words(outline, ": %s, up from %s", human_ms(slowdown->new_ms).text,
                      human_ms(slowdown->old_ms).text);
        say_causes(outline, diff->nights, slowdown);
        if (diff->has_paths && slowdown->forks.count == 0)
            OUTLINE_SAY(outline, LINE_DETAIL, "takes the same paths as before");
    }
}

static void say_uncovered(Outline *outline, const Diff *diff) {
    const Uncovered *uncovered = &diff->uncovered;
    if (uncovered->count == 0)
        return;
    OUTLINE_SAY(outline, heading_for(diff, CHECK_UNCOVERED), "Methods that no test reaches any more (%s)",
                human_count(uncovered->count).text);
    const UncoveredMethod *entry = uncovered->methods;
    for (size_t i = 0; outline_next_item(outline, i, uncovered->entry_count);
         i++, entry += entry->below + 1) {
        outline_name(outline, nights_frame(diff->nights, entry->method));
        if (entry->below > 0)
            outline_words(outline, ", and %s below it", human_plural(entry->below, "method").text);
        OUTLINE_SAY(outline, LINE_DETAIL, "was called from ");
        say_caller(outline, diff->nights, entry->caller);
        outline_words(outline, " in ");
        outline_short_name(outline, entry->test);
    }
}

static void say_forks(Outline *outline, const Diff *diff) {
    const Nights *nights = diff->nights;
    const Forks *forks = &diff->forks;
    if (forks->count == 0)
        return;
    OUTLINE_SAY(outline, heading_for(diff, CHECK_PATHS), "%s (%s lost, %s gained)",
                nights->are_matrices ? "Requirements" : "Call paths, by where they part",
                human_count(diff->paths.lost.count).text, human_count(diff->paths.gained.count).text);
    for (size_t i = 0; outline_next_item(outline, i, forks->count); i++) {
        const Fork *fork = &forks->forks[i];
        say_caller(outline, nights, fork->branches->caller);
        outline_words(outline, "%s: %s lost%s, %s gained", fork->changed ? ", whose code changed" : "",
                      human_count(fork->lost).text,
                      fork->extended > 0 && fork->extended == fork->lost ? " by growing longer" : "",
                      human_count(fork->gained).text);
        say_callees(outline, nights, fork, true, nights->are_matrices ? "lost" : "lost calls to");
        say_callees(outline, nights, fork, false, nights->are_matrices ? "gained" : "new calls to");
    }
}

static void say_requirement_change(Outline *outline, const Diff *diff) {
    const RequirementChange *change = &diff->requirements;
    OUTLINE_SAY(outline, change->lost.count > 0 ? heading_for(diff, CHECK_PATHS) : LINE_HEADING,
                "By %s: %s lost, %s gained", criterion_name(*diff->options.criterion).text,
                human_count(change->lost.count).text, human_count(change->gained.count).text);
    if (change->edited_count > 0)
        outline_words(outline, ", besides %s in edited methods", human_count(change->edited_count).text);
    for (size_t i = 0; outline_next_item(outline, i, change->lost.count); i++) {
        outline_words(outline, "lost ");
        outline_short_name(outline, change->lost.names[i]);
    }
}

static void say_unstable(Outline *outline, const CoverageChange *paths) {
    if (paths->unstable.count == 0)
        return;
    OUTLINE_SAY(outline, LINE_HEADING, "Unstable paths, which fail no check (%s, in %s)",
                human_count(paths->unstable.count).text,
                human_plural(paths->unstable_tests.count, "test").text);
    for (size_t i = 0; outline_next_item(outline, i, paths->unstable_tests.count); i++)
        outline_name(outline, paths->unstable_tests.names[i]);
}

static void say_needed_test(Outline *outline, const NeededTest *test, const char *noun) {
    outline_name(outline, test->name);
    if (test->missed == 0) {
        outline_words(outline, " is skipped, but %s", keep_reason_phrase(test->keep));
        return;
    }
    outline_words(outline, " is skipped, but covers %s that the plan misses",
                  human_plural(test->missed, noun).text);
    OUTLINE_SAY(outline, LINE_DETAIL, "%s", test->missed > 1 ? "such as " : "");
    outline_short_name(outline, test->example);
}

static void say_staleness(Outline *outline, const Diff *diff) {
    const Staleness *staleness = &diff->staleness;
    OUTLINE_SAY(outline, heading_for(diff, CHECK_STALE), "The plan ");
    outline_name(outline, diff->options.plan_path);
    outline_words(outline, " is %s: it covers %s of %s", staleness->needed_count > 0 ? "stale" : "still good",
                  human_count(staleness->covered_count).text,
                  human_plural(staleness->requirement_count, staleness->noun).text);
    for (size_t i = 0; outline_next_item(outline, i, staleness->needed_count); i++)
        say_needed_test(outline, &staleness->needed[i], staleness->noun);
    uint32_t excused = staleness->requirement_count - staleness->covered_count - staleness->missed_count;
    if (excused > 0)
        OUTLINE_SAY(outline, LINE_ITEM, "Unstable, or already beyond its budget: %s",
                    human_plural(excused, staleness->noun).text);
    if (staleness->unnamed_count > 0)
        OUTLINE_SAY(outline, LINE_ITEM, "Not named in it, and so run: %s",
                    human_plural(staleness->unnamed_count, "test").text);
    if (staleness->vanished_count > 0)
        OUTLINE_SAY(outline, LINE_ITEM, "Named in it, but not recorded: %s",
                    human_plural(staleness->vanished_count, "test").text);
}

Outline diff_outline(const Diff *diff, size_t limit) {
    const Names *lists = diff->outcomes.lists;
    Outline outline = {.limit = limit};
    say_title(&outline, diff);
    if (diff->nights->count > 1) {
        say_what_was_compared(&outline, diff->nights);
        say_caveats(&outline, diff);
    }
    say_names(&outline, heading_for(diff, CHECK_FAILED), "Newly failing", &lists[NEWLY_FAILING]);
    say_slowdowns(&outline, diff, "Slower tests", &diff->timing.tests);
    say_slowdowns(&outline, diff, "Slower classes, in set-up or across their tests", &diff->timing.classes);
    say_uncovered(&outline, diff);
    say_names(&outline, heading_for(diff, CHECK_FLAKY), "Newly flaky", &lists[NEWLY_FLAKY]);
    if (diff->options.plan)
        say_staleness(&outline, diff);
    say_forks(&outline, diff);
    if (diff->has_paths && diff->options.criterion)
        say_requirement_change(&outline, diff);

    /* What needs no action gets a few examples. */
    outline.limit = limit == SIZE_MAX ? limit : (limit + 1) / 2;
    say_names(&outline, LINE_HEADING, "Still failing", &lists[STILL_FAILING]);
    say_names(&outline, LINE_HEADING, "Passing again", &lists[FIXED]);
    say_names(&outline, LINE_HEADING, "Newly disabled or aborted", &lists[NEWLY_SKIPPED]);
    say_names(&outline, LINE_HEADING, "Tests removed", &lists[REMOVED]);
    say_names(&outline, LINE_HEADING, "Tests added", &lists[ADDED]);
    say_unstable(&outline, &diff->paths);
    return outline;
}
