#include "config/options.h"

#include "base/text.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <strings.h>

enum { MEGABYTE = 1 << 20, DEFAULT_MEGABYTES = 256, LEAST_MEGABYTES = 2, MOST_MEGABYTES = 1 << 20 };

typedef struct Option Option;
typedef bool OptionParser(const Option *option, const char *value, void *field, Error *error);

struct Option {
    const char *name;
    size_t field;
    OptionParser *parse;
    const char *off, *on; /* the two words of a choice */
};

static bool parse_string(const Option *option, const char *value, void *field, Error *error) {
    return (*(char **)field = strdup(value)) || error_set(error, "out of memory for option %s", option->name);
}

static bool parse_choice(const Option *option, const char *value, void *field, Error *error) {
    *(bool *)field = strcmp(value, option->on) == 0;
    return *(bool *)field || strcmp(value, option->off) == 0 ||
           error_set(error, "option %s is %s or %s, not '%s'", option->name, option->off, option->on, value);
}

static bool parse_level(const Option *option, const char *value, void *field, Error *error) {
    static const char *const WORDS[] = {
        [RECORD_ALL] = "all", [RECORD_PATHS] = "paths", [RECORD_TIME] = "time"};
    for (RecordLevel level = RECORD_ALL; level <= RECORD_TIME; level++) {
        if (strcmp(value, WORDS[level]) == 0) {
            *(RecordLevel *)field = level;
            return true;
        }
    }
    return error_set(error, "option %s is all, paths or time, not '%s'", option->name, value);
}

static bool parse_size(const Option *option, const char *value, void *field, Error *error) {
    char *unit;
    unsigned long long number = strtoull(value, &unit, 10);
    const char *const units = "kmg";
    const char *known = *unit ? strchr(units, tolower((unsigned char)*unit)) : NULL;
    if (!isdigit((unsigned char)*value) || !known || (unit[1] && strcasecmp(unit + 1, "b") != 0))
        return error_set(error, "option %s is a size such as 256m or 2g, not '%s'", option->name, value);
    unsigned shift = 10 * (unsigned)(known - units + 1);
    if (number > (uint64_t)MOST_MEGABYTES * MEGABYTE >> shift || number << shift < LEAST_MEGABYTES * MEGABYTE)
        return error_set(error, "option %s must be from %dm to %dg, not '%s'", option->name, LEAST_MEGABYTES,
                         MOST_MEGABYTES >> 10, value);
    *(size_t *)field = (size_t)(number << shift);
    return true;
}

static bool parse_shard(const Option *option, const char *value, void *field, Error *error) {
    Error cause;
    return portion_parse_shard(field, value, &cause) ||
           error_set(error, "option %s %s", option->name, cause.message);
}

static const Option OPTIONS[] = {
    {"out", offsetof(Options, out), .parse = parse_string},
    {"include", offsetof(Options, include), .parse = parse_string},
    {"exclude", offsetof(Options, exclude), .parse = parse_string},
    {"tests", offsetof(Options, tests), .parse = parse_string},
    {"plan", offsetof(Options, plan), .parse = parse_string},
    {"rest", offsetof(Options, portion.rest), parse_choice, "off", "on"},
    {"shard", offsetof(Options, portion), .parse = parse_shard},
    {"amendments", offsetof(Options, amendments), .parse = parse_string},
    {"baseline", offsetof(Options, baseline), .parse = parse_string},
    {"engine", offsetof(Options, engine), .parse = parse_string},
    {"orders", offsetof(Options, orders), .parse = parse_string},
    {"gradle", offsetof(Options, gradle), .parse = parse_string},
    {"run", offsetof(Options, run), .parse = parse_string},
    {"record", offsetof(Options, record), .parse = parse_level},
    {"order", offsetof(Options, reversed), parse_choice, "usual", "reversed"},
    {"native", offsetof(Options, native_frames), parse_choice, "off", "on"},
    {"memory", offsetof(Options, memory), .parse = parse_size},
};
enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

static bool unescape(const Option *option, char *value, Error *error) {
    char *to = value;
    for (const char *from = value; *from; from++) {
        bool comma = strncasecmp(from, "%2C", 3) == 0;
        if (*from == '%' && !comma && strncmp(from, "%25", 3) != 0)
            return error_set(error, "in option %s, write %%2C for a comma and %%25 for a percent sign",
                             option->name);
        char decoded = (char)(comma ? ',' : *from);
        from += *from == '%' ? 2 : 0;
        *to++ = decoded;
    }
    *to = '\0';
    return true;
}

static bool refuse_unknown(Text name, Error *error) {
    error_format(error, "unknown option '%.*s' (write %%2C for a comma in a value); the options are",
                 TEXT_ARGS(name));
    for (size_t i = 0; i < OPTION_COUNT; i++)
        error_format(error, "%s%s %s", error->message, i ? "," : "", OPTIONS[i].name);
    return false;
}

static bool parse_pair(Options *options, Text pair, bool *seen, Error *error) {
    Text name = pair;
    text_split(&pair, '=', &name);
    size_t index = 0;
    while (index < OPTION_COUNT && !text_is(name, OPTIONS[index].name))
        index++;
    if (index == OPTION_COUNT)
        return refuse_unknown(name, error);
    const Option *option = &OPTIONS[index];
    if (pair.length == 0)
        return error_set(error, "option %s needs a value", option->name);
    if (seen[index])
        return error_set(error, "option %s is given twice", option->name);
    seen[index] = true;
    char *value = strndup(pair.chars, pair.length);
    if (!value)
        return error_set(error, "out of memory");
    bool parsed = unescape(option, value, error) &&
                  option->parse(option, value, (char *)options + option->field, error);
    free(value);
    return parsed;
}

static bool take_baseline(Options *options, Error *error) {
    if (options->out || options->plan || options->reversed || options->record != RECORD_ALL)
        return error_set(error,
                         "option baseline chooses and records by itself, so out, plan, order and record "
                         "cannot stand beside it");
    return (options->out = strdup(options->baseline)) || error_set(error, "out of memory");
}

bool options_parse(Options *options, const char *text, Error *error) {
    *options = (Options){.text = strdup(text ? text : ""), .memory = (size_t)DEFAULT_MEGABYTES * MEGABYTE};
    if (!options->text)
        return error_set(error, "out of memory");
    bool seen[OPTION_COUNT] = {false};
    Text rest = text_of(options->text), pair;
    while (text_split(&rest, ',', &pair))
        if (pair.length > 0 && !parse_pair(options, pair, seen, error))
            return false;
    if (!options->plan && (options->portion.rest || options->portion.shard_count))
        return error_set(error, "options rest and shard need plan=FILE");
    if (options->baseline)
        return take_baseline(options, error);
    return options->out || options->plan || options->reversed ||
           error_set(error, "give out=DIR to record or plan=FILE to run a plan, as in "
                            "-agentpath:libcoppice.so=out=recording");
}

void options_release(Options *options) {
    free(options->text);
    free(options->launch);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (OPTIONS[i].parse == parse_string)
            free(*(char **)((char *)options + OPTIONS[i].field));
    *options = (Options){0};
}
