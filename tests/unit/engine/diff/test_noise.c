#include "diff/noise.h"

#include <criterion/criterion.h>
#include <math.h>

enum { TESTS = 20 };

/* Two nights of tests that took 100 ms, and then `even_ms` or `odd_ms`. */
static Noise noise_of(uint32_t count, double even_ms, double odd_ms) {
    double series[TESTS][2];
    for (uint32_t test = 0; test < count; test++) {
        series[test][0] = 100;
        series[test][1] = test % 2 ? odd_ms : even_ms;
    }
    return noise_measure(&series[0][0], count, 2, 0, DEFAULT_THRESHOLDS);
}

Test(noise, the_limit_is_the_greater_of_the_ratio_and_the_least_time) {
    Noise noise = noise_of(TESTS, 100, 100);
    cr_assert_float_eq(noise_judge(&noise, (double[]){1, 0}).limit_ms, 101, 1e-9);
    cr_assert_float_eq(noise_judge(&noise, (double[]){500, 0}).limit_ms, 1000, 1e-9);
}

Test(noise, load_raises_the_least_time) {
    Noise noise = noise_measure(NULL, 0, 2, 10.0 / 11, DEFAULT_THRESHOLDS);
    cr_assert_float_eq(noise_judge(&noise, (double[]){1, 0}).limit_ms, 301, 1e-6);
}

Test(noise, a_missing_time_is_never_slower) {
    Noise noise = noise_of(TESTS, 100, 100);
    cr_assert_not(noise_judge(&noise, (double[]){NAN, 900}).slower);
    cr_assert_not(noise_judge(&noise, (double[]){1, NAN}).slower);
}

Test(noise, a_few_slow_tests_are_not_a_slow_machine) {
    Noise few = noise_of(5, 300, 300), many = noise_of(TESTS, 300, 300);
    cr_assert(noise_judge(&few, (double[]){100, 300}).slower);
    cr_assert_not(noise_judge(&many, (double[]){100, 300}).slower);
}

Test(noise, a_faster_machine_does_not_make_a_sleeping_test_slower) {
    Noise noise = noise_of(TESTS, 25, 25);
    cr_assert_not(noise_judge(&noise, (double[]){1000, 1000}).slower);
}

Test(noise, a_night_of_scattered_times_raises_the_strict_limit) {
    Noise noise = noise_of(TESTS, 70, 140);
    double limit = noise_judge(&noise, (double[]){100, 0}).strict_limit_ms;
    cr_assert(limit > 400 && limit < 500);
}
