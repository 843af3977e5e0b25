#include "cli/arguments.h"

#include "support/memory.h"
#include "support/suggest.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct GivenOption {
    const Option *option;
    const char *value;
};

/* What getopt_long returns for an operand, and for the first option that has no letter. */
enum { OPERAND = 1, FIRST_LONG_CODE = 256 };

static int code_of(const Option *option, size_t index) {
    return option->letter ? option->letter : FIRST_LONG_CODE + (int)index;
}

typedef struct {
    struct option *names;
    char *letters;
} GetoptTables;

static GetoptTables getopt_tables(const Command *command) {
    size_t count = 0;
    while (command_option(command, count))
        count++;
    GetoptTables tables = {NEW_ARRAY(struct option, count + 2), NEW_ARRAY(char, 2 * count + sizeof "-:h")};
    char *end = stpcpy(tables.letters, "-:h");
    for (size_t i = 0; i < count; i++) {
        const Option *option = command_option(command, i);
        tables.names[i] = (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                          code_of(option, i)};
        if (option->letter)
            *end++ = option->letter;
        if (option->letter && option->value)
            *end++ = ':';
    }
    tables.names[count] = (struct option){"help", no_argument, NULL, 'h'};
    return tables;
}

static const Option *option_with_code(const Command *command, int code) {
    const Option *option;
    for (size_t i = 0; (option = command_option(command, i)); i++)
        if (code_of(option, i) == code)
            break;
    return option;
}

static bool unknown_option(const Command *command, const char *word, Error *error) {
    int length = (int)strcspn(word, "=");
    int dashes = (int)strspn(word, "-");
    char *name = format_string("%.*s", length - dashes, word + dashes);
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; command_option(command, i); i++)
        suggestion_offer(&suggestion, command_option(command, i)->name);
    free(name);
    if (suggestion.best)
        return error_set(error, "%s has no option %.*s; did you mean --%s?", command->name, length, word,
                         suggestion.best);
    if (command->takes_command)
        return error_set(error, "%s has no option %.*s; the command to run goes after --", command->name,
                         length, word);
    return error_set(error, "%s has no option %.*s; see 'coppice help %s'", command->name, length, word,
                     command->name);
}

char *option_choices_joined(const Option *option, const char *separator) {
    char *joined = copy_string("");
    for (size_t i = 0; option_choice(option, i); i++) {
        char *longer = format_string("%s%s%s", joined, i ? separator : "", option_choice(option, i));
        free(joined);
        joined = longer;
    }
    return joined;
}

static size_t index_of_choice(const Option *option, const char *value) {
    size_t index = 0;
    while (option_choice(option, index) && strcmp(option_choice(option, index), value) != 0)
        index++;
    return index;
}

static bool add_option(Arguments *arguments, const Option *option, const char *value, Error *error) {
    if (option->value && !option->repeatable && argument_given(arguments, option))
        return error_set(error, "--%s may be given only once", option->name);
    if (option->value && !*value)
        return error_set(error, "--%s needs a value: %s", option->name, option->value);
    if (!option->joins && option_choice(option, 0) &&
        !option_choice(option, index_of_choice(option, value))) {
        char *choices = option_choices_joined(option, ", ");
        error_format(error, "--%s cannot be '%s'; choose from %s", option->name, value, choices);
        free(choices);
        return false;
    }
    arguments->given[arguments->given_count++] = (struct GivenOption){option, value};
    return true;
}

/* getopt_long takes any unique prefix, which a later release's new option could make ambiguous. */
static bool is_abbreviated(const char *word, const Option *option) {
    return word[1] == '-' && strcspn(word + 2, "=") != strlen(option->name);
}

static bool accept(Arguments *arguments, int code, const char *word, Error *error) {
    if (code == OPERAND) {
        arguments->operands[arguments->operand_count++] = word;
        return true;
    }
    if (code == 'h')
        return arguments->wants_help = true;
    const Option *option = option_with_code(arguments->command, code == ':' || code == '?' ? optopt : code);
    if (!option || is_abbreviated(word, option))
        return unknown_option(arguments->command, word, error);
    if (code == '?')
        return error_set(error, "--%s takes no value", option->name);
    /* In `-o --json` the value was forgotten. One that does start with dashes can follow an equals sign. */
    bool missing = code == ':' || !optarg || (!strchr(word, '=') && text_starts_with(text_of(optarg), "--"));
    return add_option(arguments, option, missing ? "" : optarg, error);
}

static bool check_complete(const Arguments *arguments, Error *error) {
    const Command *command = arguments->command;
    if (command->takes_command && !arguments->passed[0])
        return error_set(error, "%s needs -- and then the command to run: coppice %s %s", command->name,
                         command->name, command->usage);
    if (arguments->operand_count < command->min_operands)
        return error_set(error, "too few arguments; usage: coppice %s %s", command->name, command->usage);
    if (arguments->operand_count > command->max_operands)
        return error_set(error, "unexpected argument '%s'; usage: coppice %s %s",
                         arguments->operands[command->max_operands], command->name, command->usage);
    const Option *option;
    for (size_t i = 0; (option = command_option(command, i)); i++)
        if (option->required && !argument_given(arguments, option))
            return error_set(error, "%s needs --%s %s; see 'coppice help %s'", command->name, option->name,
                             option->value, command->name);
    return true;
}

bool arguments_parse(Arguments *arguments, const Command *command, int argc, char **argv, Error *error) {
    size_t characters = 0; /* each may be a short option */
    for (int i = 0; i < argc; i++)
        characters += strlen(argv[i]);
    *arguments = (Arguments){.command = command,
                             .operands = NEW_ARRAY(const char *, (size_t)argc),
                             .given = NEW_ARRAY(struct GivenOption, characters)};
    GetoptTables tables = getopt_tables(command);
    bool valid = true;
    optind = 0;
    for (int word = 1; valid && !arguments->wants_help; word = optind) {
        int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
        if (code == -1)
            break;
        valid = accept(arguments, code, argv[word], error);
    }
    free(tables.names);
    free(tables.letters);
    if (!valid || arguments->wants_help)
        return valid;
    while (!command->takes_command && optind < argc)
        arguments->operands[arguments->operand_count++] = argv[optind++];
    arguments->passed = argv + optind;
    return check_complete(arguments, error);
}

void arguments_release(Arguments *arguments) {
    free(arguments->operands);
    free(arguments->given);
    *arguments = (Arguments){0};
}

const char *argument_value_at(const Arguments *arguments, const Option *option, size_t index) {
    for (size_t i = 0; i < arguments->given_count; i++)
        if (arguments->given[i].option == option && index-- == 0)
            return arguments->given[i].value;
    return NULL;
}

const char *argument_value(const Arguments *arguments, const Option *option) {
    return argument_value_at(arguments, option, 0);
}

bool argument_given(const Arguments *arguments, const Option *option) {
    return argument_value(arguments, option) != NULL;
}

size_t argument_choice(const Arguments *arguments, const Option *option, size_t fallback) {
    const char *value = argument_value(arguments, option);
    return value ? index_of_choice(option, value) : fallback;
}

bool argument_integer(const Arguments *arguments, const Option *option, uint64_t least, uint64_t most,
                      uint64_t *value, Error *error) {
    const char *text = argument_value(arguments, option);
    if (!text)
        return true;
    char *end;
    errno = 0;
    uint64_t parsed = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || parsed < least || parsed > most)
        return error_set(error, "--%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                         option->name, least, most, text);
    *value = parsed;
    return true;
}

bool argument_positive_number(const Arguments *arguments, const Option *option, double *value, Error *error) {
    const char *text = argument_value(arguments, option);
    if (!text)
        return true;
    char *end;
    double parsed = strtod(text, &end);
    if (*end || !isfinite(parsed) || parsed <= 0)
        return error_set(error, "--%s needs a number above 0, not '%s'", option->name, text);
    *value = parsed;
    return true;
}
