#include "report/cost_json.h"

#include "model/metrics.h"

void put_cost(json_t *object, int64_t time_ns, int64_t shared_ns) {
    json_put(object, "cost_ms", json_ms(time_ns - shared_ns));
    json_put(object, "shared_ms", json_ms(shared_ns));
    json_put(object, "time_ms", json_ms(time_ns));
}

void put_total_cost(json_t *object, const Suite *suite) {
    int64_t time_ns = suite_total_cost(suite), shared_ns = suite_shared_cost(suite);
    json_put(object, "total_cost_ms", json_ms(time_ns - shared_ns));
    json_put(object, "total_shared_ms", json_ms(shared_ns));
    json_put(object, "total_time_ms", json_ms(time_ns));
}

void put_costs(json_t *object, const Suite *suite, const uint32_t *tests, uint32_t count) {
    Price price = selection_price(suite, tests, count);
    put_cost(object, price.time_ns, price.shared_ns);
    put_total_cost(object, suite);
}
