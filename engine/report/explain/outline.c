#include "report/explain/formats.h"
#include "support/human.h"
#include "support/memory.h"

#include <stdlib.h>

static int compare_names(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* How many frames, short of its last, a path shares with the one before it. */
static int shared_frames(const char *path, const char *previous) {
    int count = 0;
    for (size_t i = 0; path[i] && (path[i] == previous[i] || (path[i] == ';' && !previous[i])); i++) {
        count += path[i] == ';';
        if (!previous[i])
            break;
    }
    return count;
}

/* Sorted paths come out as a tree, a frame to a line. */
static void say_path(Outline *outline, const char *path, const char *previous) {
    int shared = shared_frames(path, previous);
    char *frames = copy_string(path), *rest = frames;
    for (int depth = 0; rest; depth++) {
        const char *frame = strsep(&rest, ";");
        if (depth > shared)
            outline_line(outline, LINE_ITEM);
        if (depth >= shared) {
            outline_words(outline, "%*s", 2 * depth, "");
            outline_short_name(outline, frame);
        }
    }
    free(frames);
}

static void say_requirements(Outline *outline, const Input *input, IdSet requirements) {
    char **names = NEW_ARRAY(char *, requirements.count);
    for (uint32_t i = 0; i < requirements.count; i++)
        names[i] = input_requirement_name(input, requirements.ids[i]);
    qsort(names, requirements.count, sizeof *names, compare_names);
    for (size_t i = 0; outline_next_item(outline, i, requirements.count); i++) {
        if (input->is_matrix)
            outline_name(outline, names[i]);
        else
            say_path(outline, names[i], i > 0 ? names[i - 1] : "");
    }
    for (uint32_t i = 0; i < requirements.count; i++)
        free(names[i]);
    free(names);
}

static void say_verdict(Outline *outline, const Explanation *explanation) {
    outline_line(outline, LINE_TITLE);
    outline_name(outline, explanation->name);
    if (!explanation->entry)
        outline_words(outline, " runs, because the plan does not name it.");
    else if (explanation->runs)
        outline_words(outline, " is kept, and runs as number %s of %s.",
                      human_count(explanation->position).text,
                      human_count(explanation->plan->run_count).text);
    else
        outline_words(outline, " is skipped.");
    if (explanation->entry && explanation->entry->because)
        OUTLINE_SAY(outline, LINE_NOTE, "Because: %s", explanation->entry->because);
    if (explanation->entry && explanation->entry->rule)
        OUTLINE_SAY(outline, LINE_NOTE, "Rule: %s", explanation->entry->rule);
}

static void say_rules(Outline *outline, const Explanation *explanation) {
    const Suite *suite = &explanation->input->suite;
    KeepReason keep = suite->tests[explanation->test].keep;
    if (keep != KEEP_NOT_FORCED)
        OUTLINE_SAY(outline, LINE_NOTE, "It %s, so %s.", keep_reason_phrase(keep),
                    explanation->runs ? "it is always kept"
                                      : "a plan made from this recording would keep it");
    uint32_t ordered = suite_ordered_class(suite, explanation->test);
    if (ordered != NO_CLASS) {
        OUTLINE_SAY(outline, LINE_NOTE, "The tests of ");
        outline_name(outline, suite->classes[ordered].name);
        outline_words(outline, " have a declared order, so they are kept or dropped together.");
    }
}

static void say_kept(Outline *outline, const Explanation *explanation, const char *noun) {
    const SuiteTest *test = &explanation->input->suite.tests[explanation->test];
    if (explanation->unique.count > 0) {
        OUTLINE_SAY(outline, LINE_HEADING,
                    "No other kept test covers %s:", human_plural(explanation->unique.count, noun).text);
        say_requirements(outline, explanation->input, explanation->unique);
    } else if (test->covers.count > 0) {
        OUTLINE_SAY(outline, LINE_NOTE, "Other kept tests cover each of its %s too.", human_nouns(noun).text);
        if (plan_note(explanation->plan, "for", 0) && test->keep == KEEP_NOT_FORCED)
            outline_words(outline, " It is a second test: it may check what they do not.");
    }
}

static void say_skipped(Outline *outline, const Explanation *explanation, const char *noun) {
    const Suite *suite = &explanation->input->suite;
    const StandIns *stand_ins = &explanation->stand_ins;
    uint32_t in_setup = stand_ins->requirement_count - suite->tests[explanation->test].covers.count;
    if (in_setup > 0)
        OUTLINE_SAY(outline, LINE_NOTE, "Its class does not run at all, which leaves out %s of set-up too.",
                    human_plural(in_setup, noun).text);
    if (stand_ins->tests.count > 0)
        OUTLINE_SAY(outline, LINE_HEADING, "%s covered by %s:", stand_ins->missed.count ? "Partly" : "All",
                    human_plural(stand_ins->tests.count, "kept test").text);
    for (size_t i = 0; outline_next_item(outline, i, stand_ins->tests.count); i++) {
        outline_name(outline, suite->tests[stand_ins->tests.ids[i]].name);
        outline_words(outline, " (%s%s)", human_plural(stand_ins->shares.ids[i], noun).text,
                      i > 0 ? " more" : "");
    }
    if (stand_ins->missed.count > 0) {
        OUTLINE_SAY(outline, LINE_HEADING,
                    "No kept test covers %s:", human_plural(stand_ins->missed.count, noun).text);
        say_requirements(outline, explanation->input, stand_ins->missed);
    }
}

Outline explanation_outline(const Explanation *explanation, size_t limit) {
    Outline outline = {.limit = limit};
    say_verdict(&outline, explanation);
    if (explanation->test == NO_TEST) {
        OUTLINE_SAY(&outline, LINE_NOTE, "It is not in the recording.");
        return outline;
    }
    const SuiteTest *test = &explanation->input->suite.tests[explanation->test];
    const char *noun = input_requirement_noun(explanation->input);
    const char *made_by = plan_note(explanation->plan, "made-by", 0);
    say_rules(&outline, explanation);
    OUTLINE_SAY(&outline, LINE_NOTE, "It takes %s", human_duration(test->cost_ns).text);
    if (test->covers.count > 0 || test->keep == KEEP_NOT_FORCED)
        outline_words(&outline, " and covers %s", human_plural(test->covers.count, noun).text);
    outline_words(&outline, ".");
    if (explanation->runs)
        say_kept(&outline, explanation, noun);
    else if (!made_by || strcmp(made_by, "select") != 0)
        say_skipped(&outline, explanation, noun);
    else if (!explanation->entry->because)
        OUTLINE_SAY(&outline, LINE_NOTE, "No change since the recording can affect it.");
    return outline;
}
