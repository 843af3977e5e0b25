#include "format/schedule.h"

#include "support/random.h"

#include <criterion/criterion.h>
#include <stdio.h>

static Plan plan_of(const char *text) {
    Plan plan;
    Error error;
    cr_assert(plan_parse(&plan, text_of(text), "plan", &error), "%s", error.message);
    return plan;
}

/* The one shard that takes the test, or -1. */
static int shard_taking(const Plan *plan, const char *test, bool rest, uint32_t shard_count) {
    int found = -1;
    for (uint32_t shard = 0; shard < shard_count; shard++) {
        Schedule schedule;
        cr_assert(schedule_init(&schedule, plan, (Portion){rest, shard, shard_count}));
        if (schedule_takes(&schedule, schedule_place(&schedule, text_of(test)))) {
            cr_assert_eq(found, -1, "%s is in two shards", test);
            found = (int)shard;
        }
        schedule_release(&schedule);
    }
    return found;
}

Test(schedule, every_test_is_in_one_shard_of_one_tier) {
    Plan plan = plan_of("run a.A#x\nrun a.A$N#y\nrun a.B#x\nskip a.B#y\nskip a.C#x\n");
    const char *const first_tier[] = {"a.A#x", "a.A$N#y", "a.B#x", "a.A#new", "a.C#new", "a.New#x", ""};
    for (uint32_t shards = 1; shards <= 7; shards++) {
        for (size_t i = 0; i < sizeof first_tier / sizeof *first_tier; i++) {
            cr_assert_neq(shard_taking(&plan, first_tier[i], false, shards), -1);
            cr_assert_eq(shard_taking(&plan, first_tier[i], true, shards), -1);
        }
        cr_assert_eq(shard_taking(&plan, "a.B#y", false, shards), -1);
        cr_assert_neq(shard_taking(&plan, "a.B#y", true, shards), -1);
    }
    plan_release(&plan);
}

Test(schedule, a_class_is_split_only_where_that_pays) {
    const char *const tests = "run a.A#x\nrun a.A#y\n# ms: 10 a.A#x\n# ms: 10 a.A#y\n";
    const char *const notes[] = {"", "# ordered: a.A\n", "# setup: 50 a.A\n"};
    for (size_t i = 0; i < 3; i++) {
        char text[200];
        snprintf(text, sizeof text, "%s%s", tests, notes[i]);
        Plan plan = plan_of(text);
        cr_assert_eq(shard_taking(&plan, "a.A#x", false, 2) != shard_taking(&plan, "a.A#y", false, 2),
                     i == 0);
        plan_release(&plan);
    }
}

/* Class 0 alone holds about half of the time. */
Test(schedule, shards_are_balanced_in_time) {
    enum { TESTS = 600, SHARDS = 8 };
    Buffer text = {0};
    Random random = {7};
    for (int i = 0; i < TESTS; i++) {
        char lines[120];
        int class = i % 30, ms = (int)random_below(&random, class ? 100 : 3000);
        snprintf(lines, sizeof lines, "run a.C%d#t%d\n# ms: %d a.C%d#t%d\n", class, i, ms, class, i);
        buffer_append_text(&text, text_of(lines));
    }
    buffer_u8(&text, 0);
    Plan plan = plan_of((const char *)text.bytes);
    Schedule schedule;
    cr_assert(schedule_init(&schedule, &plan, (Portion){.shard_count = SHARDS}));
    int64_t loads[SHARDS] = {0}, total = 0;
    for (const PlanEntry *entry = plan.tests.entries; entry < plan.tests.entries + TESTS; entry++) {
        loads[schedule_place(&schedule, text_of(entry->name)).shard] += entry->cost_ns;
        total += entry->cost_ns;
    }
    for (int shard = 0; shard < SHARDS; shard++)
        cr_assert_leq(loads[shard], total / SHARDS * 110 / 100);
    schedule_release(&schedule);
    plan_release(&plan);
    buffer_release(&text);
}

Test(schedule, a_class_ranks_by_its_first_test_in_the_tier) {
    Plan plan = plan_of("skip a.A#x\nrun a.B$N#x\nrun a.A#y\nrun a.B#y\n");
    Schedule schedule;
    cr_assert(schedule_init(&schedule, &plan, (Portion){0}));
    cr_assert_eq(schedule_class_rank(&schedule, text_of("a.B")), 2);
    cr_assert_eq(schedule_class_rank(&schedule, text_of("a.A")), 3);
    cr_assert_eq(schedule_class_rank(&schedule, text_of("a.New")), UNRANKED);
    schedule_release(&schedule);
    plan_release(&plan);
}

Test(schedule, a_shard_is_k_of_n) {
    Portion portion = {0};
    Error error;
    cr_assert(portion_parse_shard(&portion, "2/4", &error));
    cr_assert(portion.shard == 1 && portion.shard_count == 4);
    const char *const bad[] = {"", "2", "0/4", "5/4", "2/", "/4", "-1/4", "1/4x", "1/2/3", " 1/4", "1/10001"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_assert_not(portion_parse_shard(&portion, bad[i], &error), "%s", bad[i]);
}

Test(schedule, the_users_of_a_context_share_a_shard_unless_they_outgrow_it) {
    const char *const tests = "run A#x\nrun B#x\nrun C#x\n# context: 1 A\n# context: 1 B\n# context: 99 C\n# "
                              "ms: 10 A#x\n# ms: 10 B#x\n";
    const char *const notes[] = {"# shared: 5 1 S\n# ms: 30 C#x\n", "# shared: 50 1 S\n# ms: 1 C#x\n",
                                 "# shared: 5 1 S\n# ms: 1 C#x\n"};
    for (size_t i = 0; i < 3; i++) {
        char text[200];
        snprintf(text, sizeof text, "%s%s", tests, notes[i]);
        Plan plan = plan_of(text);
        cr_assert_eq(shard_taking(&plan, "A#x", false, 2) == shard_taking(&plan, "B#x", false, 2), i < 2,
                     "case %zu", i);
        plan_release(&plan);
    }
}
