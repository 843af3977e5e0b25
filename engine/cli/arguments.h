#pragma once

/* A command line, checked against its command's table. */

#include "cli/command.h"

#include <stdint.h>

struct Arguments {
    const Command *command;
    const char **operands;
    size_t operand_count;
    char *const *passed; /* CMD... of `-- CMD...`, ending in NULL, for a command that takes one */
    bool wants_help;
    struct GivenOption *given;
    size_t given_count;
};

/* argv[0] is the command's name. Release the arguments even after a failure. */
bool arguments_parse(Arguments *arguments, const Command *command, int argc, char **argv, Error *error);
void arguments_release(Arguments *arguments);

bool argument_given(const Arguments *arguments, const Option *option);

/* NULL if the option was not given. */
const char *argument_value(const Arguments *arguments, const Option *option);

/* The values of a repeatable option, in order; NULL after the last. */
const char *argument_value_at(const Arguments *arguments, const Option *option, size_t index);

/* The value's index among the option's choices. */
size_t argument_choice(const Arguments *arguments, const Option *option, size_t fallback);

/* These leave `value` alone if the option was not given. */
bool argument_integer(const Arguments *arguments, const Option *option, uint64_t least, uint64_t most,
                      uint64_t *value, Error *error);
bool argument_positive_number(const Arguments *arguments, const Option *option, double *value, Error *error);

/* An option's choices with a separator between them; the caller frees it. */
char *option_choices_joined(const Option *option, const char *separator);
