#include "cli/common_options.h"

#include <criterion/criterion.h>

Test(budget_option, times_and_shares) {
    const struct {
        const char *text;
        int64_t ms;
    } cases[] = {{"500ms", 500},     {"1.5s", 1500}, {"10m", 600000}, {"2 min", 120000}, {"1h30m", 5400000},
                 {"4m 20s", 260000}, {"25%", 250},   {"100%", 1000},  {"0%", 0},         {"29%", 290}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Budget budget;
        Error error;
        cr_assert(budget_parse(cases[i].text, &budget, &error), "%s", error.message);
        cr_assert_eq(budget_ns(budget, 1000000000), cases[i].ms * 1000000, "%s", cases[i].text);
    }
}

Test(budget_option, a_share_of_the_longest_suite_is_exact) {
    int64_t total = 99999999999999999;
    cr_assert_eq(budget_ns((Budget){.amount = 1, .is_share = true}, total), total);
    cr_assert_eq(budget_ns((Budget){.amount = 0.25, .is_share = true}, total - 3), 24999999999999999);
}

Test(budget_option, anything_else_is_refused) {
    const char *const texts[] = {"",     "10",   "m",   "-5s",  "101%",   "1e3s",
                                 "infs", "0x1s", "5%s", "1m30", "10 days"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        Budget budget;
        Error error;
        cr_assert_not(budget_parse(texts[i], &budget, &error), "%s", texts[i]);
    }
}
