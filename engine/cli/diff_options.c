#include "cli/diff_options.h"

#include <math.h>
#include <stdlib.h>

const Option option_fail_on = {.name = "fail-on",
                               .value = "CHECKS",
                               .help = "Any of slower, uncovered, failed, paths, flaky and stale, split by "
                                       "commas, or none (default: the first three)"};
const Option option_slower_ratio = {.name = "slower-ratio",
                                    .value = "X",
                                    .help = "A slower test takes at least X times as long (default: 2)"};
const Option option_slower_ms = {
    .name = "slower-ms", .value = "MS", .help = "A slower test takes at least MS longer (default: 100)"};
const Option option_noise = {.name = "noise",
                             .value = "Z",
                             .help =
                                 "A slower test is Z standard deviations above its usual time (default: 3)"};
const Option option_same_machine = {.name = "same-machine",
                                    .help = "Make no allowance for a machine that is slower overall"};
const Option option_limit = {.name = "limit", .value = "N", .help = "Show N items of each list; 0 shows all"};

static bool parse_checks(const char *list, bool *fail_on, Error *error) {
    memset(fail_on, 0, CHECK_COUNT * sizeof *fail_on);
    if (strcmp(list, "none") == 0)
        return true;
    for (const char *at = list;; at++) {
        at += strspn(at, " ");
        Text word = {at, strcspn(at, ",")};
        int check = 0;
        while (check < CHECK_COUNT && !text_is(word, check_names[check]))
            check++;
        if (check == CHECK_COUNT)
            return error_set(error,
                             "--fail-on takes slower, uncovered, failed, paths, flaky and stale, or none; "
                             "not '%.*s'",
                             TEXT_ARGS(word));
        fail_on[check] = true;
        at += word.length;
        if (!*at)
            return true;
    }
}

static bool argument_at_least(const Arguments *arguments, const Option *option, double least, double *value,
                              Error *error) {
    const char *text = argument_value(arguments, option);
    if (!text)
        return true;
    char *end;
    *value = strtod(text, &end);
    return (end > text && !*end && isfinite(*value) && *value >= least) ||
           error_set(error, "--%s needs a number that is %g or more, not '%s'", option->name, least, text);
}

bool argument_diff_options(const Arguments *arguments, DiffOptions *options, Error *error) {
    *options =
        (DiffOptions){.thresholds = DEFAULT_THRESHOLDS,
                      .fail_on = {[CHECK_SLOWER] = true, [CHECK_UNCOVERED] = true, [CHECK_FAILED] = true}};
    Thresholds *thresholds = &options->thresholds;
    thresholds->same_machine = argument_given(arguments, &option_same_machine);
    const char *checks = argument_value(arguments, &option_fail_on);
    return (!checks || parse_checks(checks, options->fail_on, error)) &&
           argument_at_least(arguments, &option_slower_ratio, 1, &thresholds->ratio, error) &&
           argument_at_least(arguments, &option_slower_ms, 0, &thresholds->least_ms, error) &&
           argument_at_least(arguments, &option_noise, 0, &thresholds->deviations, error);
}

bool argument_limit(const Arguments *arguments, size_t *limit, Error *error) {
    uint64_t given = *limit;
    if (!argument_integer(arguments, &option_limit, 0, UINT32_MAX, &given, error))
        return false;
    *limit = given ? given : SIZE_MAX;
    return true;
}
