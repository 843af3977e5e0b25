#include "report/answer_json.h"

#include "model/metrics.h"
#include "report/cost_json.h"

#include <stdlib.h>

json_t *always_kept_json(const Suite *suite) {
    json_t *kept = json_object();
    for (uint32_t i = 0; i < suite->test_count; i++) {
        if (suite->tests[i].keep == KEEP_NOT_FORCED)
            continue;
        const char *key = keep_reason_key(suite->tests[i].keep);
        if (!json_object_get(kept, key))
            json_put(kept, key, json_array());
        json_push(json_object_get(kept, key), json_text(suite->tests[i].name));
    }
    return kept;
}

static json_t *common_json(const Answer *answer) {
    const Suite *suite = &answer->input->suite;
    Criterion criterion = answer->input->requirements.criterion;
    json_t *object = json_object(), *tests = json_array();
    for (uint32_t i = 0; i < answer->count; i++)
        json_push(tests, json_text(suite->tests[answer->tests[i]].name));
    json_put(object, "algorithm", json_text(answer->algorithm));
    json_put(object, "for", json_text(answer->for_faults ? "faults" : "coverage"));
    json_put(object, "by", json_text(answer->metric));
    json_put(object, "criterion",
             json_text(answer->input->is_matrix ? NULL : criterion_name(criterion).text));
    json_put(object, "depth", criterion.depth ? json_integer(criterion.depth) : json_null());
    json_put(object, "budget_ms", answer->has_budget ? json_ms(answer->budget_ns) : json_null());
    json_put(object, "tests", tests);
    json_put(object, "total_tests", json_integer(suite->test_count));
    json_put(object, "requirements", json_integer(suite->requirement_count));
    json_put(object, "covered", json_integer(selection_coverage(suite, answer->tests, answer->count)));
    put_costs(object, suite, answer->tests, answer->count);
    json_put(object, "optimal", json_boolean(answer->optimal));
    json_put(object, "interrupted", json_boolean(answer->interrupted));
    json_put(object, "solve_seconds", json_figure(answer->solve_seconds));
    return object;
}

static void put_price(json_t *row, const Suite *suite, Price price) {
    if (suite->shared_count > 0)
        put_cost(row, price.time_ns, price.shared_ns);
    else
        json_put(row, "cost_ms", json_ms(price.time_ns));
}

static void add_trade_off(json_t *object, const Suite *suite, const TradeOff *trade_off) {
    json_t *shares = json_array(), *criteria = json_array();
    for (size_t i = 0; i < trade_off->share_count; i++) {
        json_t *row = json_pack("{sf}", "share", trade_off->shares[i]);
        put_price(row, suite, trade_off->prices[i]);
        json_push(shares, row);
    }
    for (size_t i = 0; i < trade_off->coarser_count; i++) {
        const CoarserReduction *coarser = &trade_off->coarser[i];
        json_t *row =
            json_pack("{ss sI sI}", "criterion", criterion_names[coarser->kind], "requirements",
                      (json_int_t)coarser->requirement_count, "test_count", (json_int_t)coarser->test_count);
        put_price(row, suite, coarser->price);
        json_push(criteria, row);
    }
    json_put(object, "trade_off", shares);
    json_put(object, "coarser", criteria);
}

/* A bound on `cost_ms`, which leaves the shared costs out. */
static json_t *lower_bound_json(const Answer *answer) {
    if (!answer->has_lower_bound)
        return json_null();
    if (answer->minimizes_size)
        return json_integer(answer->lower_bound);
    int64_t bound_ns = answer->lower_bound - suite_shared_cost(&answer->input->suite);
    return json_ms(bound_ns > 0 ? bound_ns : 0);
}

json_t *reduction_json(const Answer *answer) {
    const Suite *suite = &answer->input->suite;
    json_t *object = common_json(answer);
    json_put(object, "minimize", json_text(answer->minimizes_size ? "size" : "time"));
    json_put(object, "rffs", json_figure(selection_rffs(suite, answer->count)));
    json_put(object, "rfft", json_figure(selection_rfft(suite, answer->tests, answer->count)));
    json_put(object, "least_size", json_boolean(answer->least_size));
    json_put(object, "lower_bound", lower_bound_json(answer));
    json_put(object, "always_kept", always_kept_json(suite));
    if (answer->branches.count > 0) {
        json_put(object, "branches", json_integer(answer->branches.count));
        json_put(object, "branches_uncovered", json_integer(answer->branches.uncovered));
    }
    add_trade_off(object, suite, &answer->trade_off);
    return object;
}

json_t *order_json(const Answer *answer) {
    const Suite *suite = &answer->input->suite;
    uint32_t *original = order_original(suite);
    json_t *object = common_json(answer);
    json_put(object, "flat", json_boolean(answer->flat));
    json_put(object, "ce", json_figure(order_ce(suite, answer->tests, answer->count)));
    json_put(object, "ce_as_run", json_figure(order_ce_as_run(suite, answer->tests, answer->count)));
    json_put(object, "ce_original", json_figure(order_ce(suite, original, suite->test_count)));
    free(original);
    return object;
}
