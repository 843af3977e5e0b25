#include "study/study.h"

#include <criterion/criterion.h>

Test(study, quartiles_interpolate_between_trials) {
    Spread spread = timings_spread((Timings){(int64_t[]){400, 100, 1000, 200}, 4});
    cr_expect_eq(spread.least, 100);
    cr_expect_eq(spread.lower_quartile, 175);
    cr_expect_eq(spread.median, 300);
    cr_expect_eq(spread.upper_quartile, 550);
    cr_expect_eq(spread.most, 1000);
    cr_expect_eq(timings_spread((Timings){(int64_t[]){7}, 1}).upper_quartile, 7);
}

static StudyResult reduced_to(uint32_t size, bool proved) {
    return (StudyResult){.timings[TASK_REDUCE].count = 1, .reduced_size = size, .proved_least_size = proved};
}

Test(study, a_size_is_the_least_only_with_a_proof) {
    StudyInput inputs[] = {
        {.results = (StudyResult[]){reduced_to(3, false), reduced_to(3, true)}},
        {.results = (StudyResult[]){reduced_to(4, false), reduced_to(3, false)}},
        {.results = (StudyResult[]){reduced_to(3, false), {.reduced_size = 0 /* refused */}}},
    };
    Study study = {.contender_count = 2, .inputs = inputs, .input_count = 3};
    Optimality first = study_optimality(&study, 0), second = study_optimality(&study, 1);
    cr_expect(first.least == 1 && first.not_least == 1 && first.unknown == 1 && first.proved == 0);
    cr_expect(second.least == 1 && second.not_least == 0 && second.unknown == 1 && second.proved == 1);
}
