#include "solve/alternatives.h"

#include "model/metrics.h"
#include "solve/best/best.h"
#include "solve/best/tradeoff.h"
#include "solve/faults/faults.h"

#include <stdlib.h>

/* The share of a --time-limit that each further reduction may add. */
static const double SIDE_SEARCH_SHARE = 0.05;

static bool is_coarser(CriterionKind kind, Criterion than) {
    if (than.kind == CRITERION_BRANCH)
        return kind == CRITERION_METHOD;
    if (kind == CRITERION_BRANCH)
        return criterion_has(than, kind);
    if (than.joined)
        return than.depth == 0 && kind >= than.kind;
    if (than.depth == 0)
        return kind > than.kind;
    return than.kind == CRITERION_CONTEXT && kind == CRITERION_METHOD && than.depth > 1;
}

static bool was_interrupted(const SolveOptions *options) {
    return options->interrupted && *options->interrupted;
}

static void add_coarser(TradeOff *trade_off, const Input *input, CriterionKind kind,
                        const SolveOptions *options) {
    RecordedSuite coarser;
    input_suite_under(input, (Criterion){.kind = kind}, &coarser);
    Suite *suite = &coarser.suite;
    Solution solution = {0};
    Error refusal;
    if (best_reduce(suite, options, &solution, &refusal) && !was_interrupted(options))
        trade_off->coarser[trade_off->coarser_count++] =
            (CoarserReduction){kind, suite->requirement_count, solution.count,
                               selection_price(suite, solution.tests, solution.count)};
    free(solution.tests);
    recorded_suite_release(&coarser);
}

static SolveOptions on_the_side(SolveOptions options) {
    options.time_limit_seconds *= SIDE_SEARCH_SHARE;
    options.quick = true;
    return options;
}

TradeOff trade_off_of(const Input *input, const Solution *cover, SolveOptions options) {
    TradeOff trade_off = {.shares = {0.9, 0.95, 0.99, 1}};
    if (input->suite.requirement_count == 0 || was_interrupted(&options))
        return trade_off;
    trade_off.share_count = TRADE_OFF_SHARES;
    tradeoff_prices(&input->suite, cover, trade_off.shares, TRADE_OFF_SHARES, trade_off.prices);
    options = on_the_side(options);
    for (int kind = 0; !input->is_matrix && kind < CRITERION_KIND_COUNT && !was_interrupted(&options); kind++)
        if (is_coarser((CriterionKind)kind, input->requirements.criterion))
            add_coarser(&trade_off, input, (CriterionKind)kind, &options);
    return trade_off;
}

static int64_t time_for_faults(const Input *input, SolveOptions options) {
    RecordedSuite both;
    input_suite_under(input, PATHS_AND_BRANCHES, &both);
    options.objective = MINIMIZE_TIME;
    Solution cover = {0};
    Error refusal;
    int64_t time_ns =
        best_reduce(&both.suite, &options, &cover, &refusal) ? faults_default_budget(&both.suite, &cover) : 0;
    free(cover.tests);
    recorded_suite_release(&both);
    return time_ns;
}

BranchGap branch_gap_of(const Input *input, const Solution *reduction, SolveOptions options) {
    if (input->is_matrix || !recording_has_branches(&input->recording) ||
        criterion_has(input->requirements.criterion, CRITERION_BRANCH) || was_interrupted(&options))
        return (BranchGap){0};
    RecordedSuite branches;
    input_suite_under(input, (Criterion){.kind = CRITERION_BRANCH}, &branches);
    BranchGap gap = {.count = branches.suite.requirement_count};
    gap.uncovered = gap.count - selection_coverage(&branches.suite, reduction->tests, reduction->count);
    recorded_suite_release(&branches);
    if (!options.has_budget)
        gap.for_faults_ns = time_for_faults(input, on_the_side(options));
    return gap;
}
