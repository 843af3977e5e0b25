#include "solve/alternatives.h"

#include "model/metrics.h"
#include "solve/best/best.h"
#include "solve/best/tradeoff.h"

#include <stdlib.h>

/* The share of a --time-limit that each further reduction may add. */
static const double SIDE_SEARCH_SHARE = 0.05;

static bool is_coarser(CriterionKind kind, Criterion than) {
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

TradeOff trade_off_of(const Input *input, const Solution *cover, SolveOptions options) {
    TradeOff trade_off = {.shares = {0.9, 0.95, 0.99, 1}};
    if (input->suite.requirement_count == 0 || was_interrupted(&options))
        return trade_off;
    trade_off.share_count = TRADE_OFF_SHARES;
    tradeoff_prices(&input->suite, cover, trade_off.shares, TRADE_OFF_SHARES, trade_off.prices);
    options.time_limit_seconds *= SIDE_SEARCH_SHARE;
    options.quick = true;
    for (int kind = 0; !input->is_matrix && kind < CRITERION_KIND_COUNT && !was_interrupted(&options); kind++)
        if (is_coarser((CriterionKind)kind, input->requirements.criterion))
            add_coarser(&trade_off, input, (CriterionKind)kind, &options);
    return trade_off;
}
