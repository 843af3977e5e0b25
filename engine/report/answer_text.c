#include "report/answer_text.h"

#include "model/metrics.h"
#include "support/human.h"
#include "support/memory.h"
#include "support/terminal.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_LISTED = 12 };

static void print_heading(FILE *out, const Answer *answer, const char *verb) {
    fprintf(out, "%s %s ", verb, printable(answer->input->label).text);
    if (answer->for_faults)
        fputs("for faults", out);
    else
        fprintf(out, "with %s", answer->algorithm);
    if (answer->metric)
        fprintf(out, " by %s", answer->metric);
    if (answer->input->requirements.criterion.depth)
        fprintf(out, " at depth %u", answer->input->requirements.criterion.depth);
    if (answer->has_budget)
        fprintf(out, " within %s", human_duration(answer->budget_ns).text);
    fputs("\n\n", out);
}

static void print_totals(FILE *out, const Answer *answer) {
    const Suite *suite = &answer->input->suite;
    Human nouns = human_nouns(input_requirement_noun(answer->input));
    const char *noun = nouns.text;
    int width = (int)strlen(noun) + 6;
    fprintf(out, "  %-7s%10s%11s      %c%s\n", "", "Tests", "Time", toupper(*noun), noun + 1);
    fprintf(out, "  %-7s%10s%11s%*s\n", "All", human_count(suite->test_count).text,
            human_duration(suite_total_cost(suite)).text, width, human_count(suite->requirement_count).text);
    uint32_t covered = selection_coverage(suite, answer->tests, answer->count);
    fprintf(out, "  %-7s%10s%11s%*s", "Kept", human_count(answer->count).text,
            human_duration(selection_cost(suite, answer->tests, answer->count)).text, width,
            human_count(covered).text);
    if (covered < suite->requirement_count)
        fprintf(out, " (%s)", human_share(covered, suite->requirement_count).text);
    fprintf(out, "\n  %-7s%10s%11s\n\n", "Saved", human_percent(selection_rffs(suite, answer->count)).text,
            human_percent(selection_rfft(suite, answer->tests, answer->count)).text);
}

static void print_verdict(FILE *out, const Answer *answer) {
    const char *noun = input_requirement_noun(answer->input);
    if (answer->for_faults && !answer->has_budget) {
        fprintf(out, "It covers every %s, and has second tests for up to a twentieth of the suite's time.\n",
                noun);
    } else if (answer->has_budget) {
        if (answer->optimal)
            fprintf(out, "Optimal: nothing within the budget covers more %s.\n", human_nouns(noun).text);
    } else if (answer->optimal || answer->least_size) {
        bool time = answer->optimal && !answer->minimizes_size;
        fprintf(out, "%s: no suite that covers the same %s %s.\n", answer->optimal ? "Optimal" : "Least size",
                human_nouns(noun).text, time ? "takes less time" : "has fewer tests");
    } else if (answer->has_lower_bound) {
        Human bound = answer->minimizes_size ? human_plural((uint64_t)answer->lower_bound, "test")
                                             : human_duration(answer->lower_bound);
        fprintf(out,
                "Not proved optimal: the least possible is %s or more. A --time-limit can search longer.\n",
                bound.text);
    }
}

static void print_shared(FILE *out, const Answer *answer) {
    const Suite *suite = &answer->input->suite;
    if (suite->shared_count > 0)
        fprintf(out, "Of that time, %s is once-only work that tests share; the whole suite has %s.\n",
                human_duration(selection_price(suite, answer->tests, answer->count).shared_ns).text,
                human_duration(suite_shared_cost(suite)).text);
}

static void print_always_kept(FILE *out, const Suite *suite) {
    uint32_t counts[KEEP_REASON_COUNT] = {0};
    for (uint32_t i = 0; i < suite->test_count; i++)
        counts[suite->tests[i].keep]++;
    if (counts[KEEP_NOT_FORCED] == suite->test_count)
        return;
    fprintf(out, "Always kept, taking %s:", human_duration(suite_forced_cost(suite)).text);
    const char *separator = " ";
    for (int reason = KEEP_NOT_FORCED + 1; reason < KEEP_REASON_COUNT; reason++) {
        if (counts[reason] > 0) {
            fprintf(out, "%s%s %s", separator, human_count(counts[reason]).text,
                    keep_reason_label((KeepReason)reason));
            separator = ", ";
        }
    }
    fputs(".\n", out);
}

static void print_first_tests(FILE *out, const Suite *suite, const uint32_t *tests, uint32_t count) {
    if (count == 0)
        return;
    fprintf(out, "\n  %10s%9s  Test\n", "Elapsed", "Covered");
    Playback playback = playback_start(suite);
    for (uint32_t i = 0; i < count && i < MOST_LISTED; i++) {
        playback_run(&playback, tests[i]);
        fprintf(out, "  %10s%9s  %s\n", human_duration(playback.elapsed_ns).text,
                human_share(playback.covered_count, suite->requirement_count).text,
                printable(suite->tests[tests[i]].name).text);
    }
    playback_release(&playback);
    if (count > MOST_LISTED)
        fprintf(out, "  %19s  and %s more\n", "", human_count(count - MOST_LISTED).text);
}

static void print_alternative(FILE *out, const Answer *answer, char *what, int64_t cost_ns) {
    int64_t total = suite_total_cost(&answer->input->suite);
    fprintf(out, "  %-34s%11s%9s\n", what, human_duration(cost_ns).text,
            human_share((double)(total - cost_ns), (double)total).text);
    free(what);
}

void branch_gap_print(FILE *out, const Answer *answer) {
    BranchGap gap = answer->branches;
    if (gap.count == 0)
        return;
    fprintf(out, "\nThis leaves %s of %s uncovered; --for faults would ", human_count(gap.uncovered).text,
            human_plural(gap.count, "branch").text);
    if (gap.for_faults_ns > 0)
        fprintf(out, "cover all and add second tests, in about %s.\n",
                human_duration(gap.for_faults_ns).text);
    else
        fputs("spend the time on branches and second tests.\n", out);
}

void trade_off_print(FILE *out, const Answer *answer) {
    const TradeOff *trade_off = &answer->trade_off;
    if (trade_off->share_count == 0)
        return;
    fprintf(out, "\n  %-34s%11s%9s\n", "To cover", "Time", "Saved");
    for (size_t i = trade_off->share_count; i-- > 0;)
        print_alternative(out, answer,
                          format_string("%.0f%% of the %s", trade_off->shares[i] * 100,
                                        human_nouns(input_requirement_noun(answer->input)).text),
                          trade_off->prices[i].time_ns);
    for (size_t i = 0; i < trade_off->coarser_count; i++) {
        const char *name = criterion_names[trade_off->coarser[i].kind];
        print_alternative(out, answer, format_string("all %s (--criterion %s)", human_nouns(name).text, name),
                          trade_off->coarser[i].price.time_ns);
    }
}

void reduction_print(FILE *out, const Answer *answer) {
    print_heading(out, answer, "Reduced");
    print_totals(out, answer);
    print_shared(out, answer);
    print_verdict(out, answer);
    print_always_kept(out, &answer->input->suite);
    if (answer->count <= MOST_LISTED)
        print_first_tests(out, &answer->input->suite, answer->tests, answer->count);
}

static const double milestones[] = {0.5, 0.9, 0.99, 1};
enum { MILESTONE_COUNT = sizeof milestones / sizeof *milestones };

/* Under a budget the orders span different times, so their CEs cannot be compared. */
static void print_order_row(FILE *out, const char *label, const Answer *answer, const uint32_t *tests,
                            uint32_t count) {
    const Suite *suite = &answer->input->suite;
    fprintf(out, "  %-18s", label);
    if (!answer->has_budget)
        fprintf(out, "%6.3f", order_ce(suite, tests, count));
    Playback playback = playback_start(suite);
    uint32_t next = 0;
    for (size_t i = 0; i < MILESTONE_COUNT; i++) {
        double needed = ceil(milestones[i] * suite->requirement_count - 1e-9);
        while (playback.covered_count < needed && next < count)
            playback_run(&playback, tests[next++]);
        fprintf(out, "%12s",
                playback.covered_count < needed ? "never" : human_duration(playback.elapsed_ns).text);
    }
    playback_release(&playback);
    fputc('\n', out);
}

static void print_order_table(FILE *out, const Answer *answer) {
    const Suite *suite = &answer->input->suite;
    fprintf(out, "  %-18s%s", "Order", answer->has_budget ? "" : "    CE");
    for (size_t i = 0; i < MILESTONE_COUNT; i++)
        fprintf(out, "%5.0f%% after", milestones[i] * 100);
    fputc('\n', out);
    uint32_t *order = order_original(suite);
    print_order_row(out, "Original", answer, order, suite->test_count);
    size_t size = answer->count * sizeof *order;
    if (size > 0)
        memcpy(order, answer->tests, size);
    order_regroup(suite, order, answer->count);
    bool runnable = size == 0 || memcmp(order, answer->tests, size) == 0;
    print_order_row(out, runnable ? "New" : "New, as listed", answer, answer->tests, answer->count);
    if (!runnable)
        print_order_row(out, "As JUnit runs it", answer, order, answer->count);
    free(order);
}

void order_print(FILE *out, const Answer *answer) {
    print_heading(out, answer, "Prioritized");
    if (answer->has_budget)
        print_totals(out, answer);
    print_order_table(out, answer);
    if (!answer->has_budget)
        fprintf(
            out, "\nCE is the mean share of the %s that is covered while the tests run.\n",
            human_plural(answer->input->suite.requirement_count, input_requirement_noun(answer->input)).text);
    if (answer->optimal && !answer->has_budget)
        fprintf(out, "Optimal: no order%s%s has a higher CE.\n", answer->flat ? "" : " that JUnit can run",
                answer->input->suite.tests[answer->tests[0]].keep == KEEP_FAILED ? " with failed tests first"
                                                                                 : "");
    print_first_tests(out, &answer->input->suite, answer->tests, answer->count);
}
