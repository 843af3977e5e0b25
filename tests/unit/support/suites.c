#include "support/suites.h"

#include "support/memory.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>

Suite suite_from_rows(const TestRow *rows, uint32_t count) {
    Suite suite = {.tests = NEW_ARRAY(SuiteTest, count), .test_count = count};
    IdList covers = {0};
    for (uint32_t i = 0; i < count; i++) {
        char *end;
        for (const char *at = rows[i].covers; *at; at = end) {
            uint32_t id = (uint32_t)strtoul(at, &end, 10);
            if (end == at)
                break;
            id_list_push(&covers, id);
            if (id >= suite.requirement_count)
                suite.requirement_count = id + 1;
        }
        suite.tests[i] = (SuiteTest){.name = copy_string(rows[i].name),
                                     .cost_ns = llround(rows[i].cost_ms * 1e6),
                                     .covers = id_list_take_set(&covers)};
    }
    id_list_release(&covers);
    suite_assign_classes(&suite, NULL);
    free(suite_drop_uncovered(&suite));
    return suite;
}

static IdSet random_covers(Random *random, uint32_t requirements, double density) {
    IdList covers = {0};
    for (uint32_t id = 0; id < requirements; id++)
        if (random_fraction(random) < density)
            id_list_push(&covers, id);
    IdSet set = id_list_take_set(&covers);
    id_list_release(&covers);
    return set;
}

/* The tests of a class stand together, nested ones included, as they do in a real run. */
static void name_tests(Suite *suite, Random *random, bool classes) {
    uint32_t outer = 0, inner = 0;
    for (uint32_t i = 0; i < suite->test_count; i++) {
        uint32_t step = random_below(random, 6);
        outer += step < 2;
        inner = step < 2 ? random_below(random, 5) / 4 : inner + (step == 2);
        if (!classes)
            suite->tests[i].name = format_string("t%u", i);
        else if (inner)
            suite->tests[i].name = format_string("C%u$N%u#t%u", outer, inner, i);
        else
            suite->tests[i].name = format_string("C%u#t%u", outer, i);
    }
}

static void force_some(SuiteTest *test, Random *random) {
    uint32_t kind = random_below(random, 16);
    if (kind == 0)
        test->keep = KEEP_PINNED;
    if (kind == 1) {
        test->keep = KEEP_FAILED;
        test->failed_last_time = true;
        id_set_release(&test->covers);
    }
}

Suite suite_random(uint64_t seed, SuiteShape shape) {
    static const uint32_t cost_bounds[] = {2, 5, 100, 10000000};
    Random random = {seed};
    uint32_t count = 1 + random_below(&random, shape.most_tests);
    Suite suite = {.tests = NEW_ARRAY(SuiteTest, count),
                   .test_count = count,
                   .requirement_count = random_below(&random, shape.most_requirements + 1)};
    uint32_t cost_bound = cost_bounds[random_below(&random, 4)];
    double density = 0.05 + 0.45 * random_fraction(&random);
    name_tests(&suite, &random, shape.classes);
    for (uint32_t i = 0; i < count; i++) {
        suite.tests[i].cost_ns = (int64_t)random_below(&random, cost_bound) * 1000;
        suite.tests[i].covers = random_covers(&random, suite.requirement_count, density);
        if (shape.kept)
            force_some(&suite.tests[i], &random);
    }
    suite_assign_classes(&suite, NULL);
    for (uint32_t i = 0; i < suite.class_count; i++) {
        SuiteClass *class = &suite.classes[i];
        if (shape.setup && random_below(&random, 3)) {
            class->setup_ns = (int64_t)random_below(&random, 2 * cost_bound) * 1000;
            class->covers = random_covers(&random, suite.requirement_count, density / 3);
        }
        class->ordered = shape.ordered && random_below(&random, 5) == 0;
    }
    free(suite_drop_uncovered(&suite));
    return suite;
}
