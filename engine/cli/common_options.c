#include "cli/common_options.h"

#include "support/memory.h"
#include "support/terminal.h"

#include <math.h>
#include <stdlib.h>

const Option option_json = {.name = "json", .help = "Print the result as one JSON object"};
const Option option_criterion = {.name = "criterion",
                                 .value = "KIND",
                                 .help = "What counts as a requirement; + joins several (default: path)",
                                 .joins = true,
                                 .choices = criterion_names};
const Option option_depth = {
    .name = "depth",
    .value = "K",
    .help = "Keep only the last K frames of each context, or of each path with --criterion path"};
const Option option_keep = {.name = "keep",
                            .value = "GLOB",
                            .help = "Always keep the tests whose name or class matches",
                            .repeatable = true};
const Option option_budget = {.name = "budget",
                              .value = "TIME",
                              .help = "Cover the most within a time (90s, 10m, 1h30m) or a share of the "
                                      "suite's time (25%)"};
const Option option_seed = {.name = "seed", .value = "N", .help = "Seed the random choices"};
const Option option_plan_output = {
    .name = "output", .letter = 'o', .value = "PLAN", .help = "Write a plan for 'coppice run'; - is stdout"};

const Option option_ignore = {.name = "ignore",
                              .value = "GLOB",
                              .help = "Take no account of the files that match, or of env:NAME, "
                                      "property:NAME, host:NAME, program:NAME or field:CLASS.NAME",
                              .repeatable = true};

Patterns argument_patterns(const Arguments *arguments, const Option *option) {
    const char **all = NEW_ARRAY(const char *, arguments->given_count + 1);
    size_t count = 0;
    while ((all[count] = argument_value_at(arguments, option, count)))
        count++;
    return (Patterns){all, count};
}

bool criterion_is_given(const Arguments *arguments) {
    return argument_given(arguments, &option_criterion) || argument_given(arguments, &option_depth);
}

bool argument_criterion(const Arguments *arguments, Criterion *criterion, Error *error) {
    if (!criterion_is_given(arguments))
        return true;
    uint64_t depth = 0;
    if (!argument_integer(arguments, &option_depth, 1, CRITERION_DEEPEST, &depth, error))
        return false;
    *criterion = (Criterion){.kind = depth ? CRITERION_CONTEXT : CRITERION_PATH, .depth = (uint32_t)depth};
    const char *names = argument_value(arguments, &option_criterion);
    if (names && !criterion_parse(names, criterion)) {
        char *choices = option_choices_joined(&option_criterion, ", ");
        error_format(error, "--criterion cannot be '%s'; choose from %s, or join them with +", names,
                     choices);
        free(choices);
        return false;
    }
    if (depth && criterion->kind != CRITERION_PATH && criterion->kind != CRITERION_CONTEXT)
        return error_set(error, "--depth goes with --criterion path or context, not %s", names);
    return true;
}

void argument_keep(const Arguments *arguments, Suite *suite) {
    const char *pattern;
    for (size_t i = 0; (pattern = argument_value_at(arguments, &option_keep, i)); i++)
        if (suite_keep_matching(suite, pattern) == 0)
            notice("--keep '%s' matches no test; a pattern spans the whole name, as in '*.CartTest#total*'",
                   pattern);
}

/* Reads digits with an optional fraction; strtod alone would take signs, "inf" and hexadecimal. */
static bool read_amount(const char **text, double *amount) {
    char *end;
    *amount = strtod(*text, &end);
    bool plain = end > *text && end == *text + strspn(*text, "0123456789.");
    *text = end;
    return plain;
}

static bool read_unit(const char **text, double *ns) {
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"ms", 1e6}, {"min", 60e9}, {"s", 1e9}, {"m", 60e9}, {"h", 3600e9}};
    *text += strspn(*text, " ");
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (text_starts_with(text_of(*text), units[i].name)) {
            *text += strlen(units[i].name);
            *text += strspn(*text, " ");
            *ns = units[i].ns;
            return true;
        }
    }
    return false;
}

bool budget_parse(const char *text, Budget *budget, Error *error) {
    *budget = (Budget){.given = true};
    const char *at = text;
    double amount, unit;
    if (read_amount(&at, &amount) && strcmp(at, "%") == 0) {
        *budget = (Budget){.given = true, .is_share = true, .amount = amount / 100};
        return amount <= 100 || error_set(error, "--budget cannot be more than 100%%");
    }
    at = text;
    do {
        if (!read_amount(&at, &amount) || !read_unit(&at, &unit))
            return error_set(
                error, "--budget needs a time (500ms, 90s, 10m, 1h30m) or a share (25%%), not '%s'", text);
        budget->amount += amount * unit;
    } while (*at);
    return true;
}

bool argument_budget(const Arguments *arguments, Budget *budget, Error *error) {
    const char *text = argument_value(arguments, &option_budget);
    *budget = (Budget){0};
    return !text || budget_parse(text, budget, error);
}

int64_t budget_ns(Budget budget, int64_t total_ns) {
    int64_t units = budget.is_share ? total_ns : 1;
    if (!(budget.amount * (double)units < (double)(INT64_MAX / 2)))
        return INT64_MAX / 2;
    /* In fixed point, since a double cannot hold every total and 100% must be all of it. */
    __int128 scaled = units ? (__int128)ldexp(budget.amount, 64) * units : 0;
    return (int64_t)((scaled + ((__int128)1 << 63)) >> 64);
}
