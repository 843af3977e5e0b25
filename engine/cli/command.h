#pragma once

/* A command is a file cmd_NAME.c that defines `const Command command_NAME`; the build lists those files.
 * Parsing, help, the man page and completion all come from these tables. */

#include "base/error.h"

#include <stddef.h>

enum { STATUS_OK = 0, STATUS_CHECK_FAILED = 1, STATUS_BAD_INPUT = 2 };

typedef struct {
    const char *name;  /* without the dashes */
    char letter;       /* the short form, or 0 */
    const char *value; /* what help calls its value, such as "FILE"; NULL for a flag */
    const char *help;
    bool repeatable;
    bool required;
    bool joins;                             /* several choices may be given, joined by '+' */
    const char *const *choices;             /* CHOICES(...), if only these values are allowed */
    const char *(*choice_at)(size_t index); /* the same from a table elsewhere; NULL after the last */
} Option;

typedef struct {
    const char *line; /* a whole command line */
    const char *purpose;
} Example;

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define OPTIONS(...) ((const Option *const[]){__VA_ARGS__, NULL})
#define EXAMPLES(...) ((const Example[]){__VA_ARGS__, {NULL, NULL}})
enum { ANY_NUMBER = 1 << 30 };

typedef struct Arguments Arguments;

typedef struct {
    const char *name;
    int rank;                /* its place in the help, lowest first; a negative rank hides it */
    const char *summary;     /* one short line, with no full stop */
    const char *usage;       /* what follows the name, such as "[REC...] [OPTION]..." */
    const char *description; /* paragraphs, split by '\n', that help wraps; may be NULL */
    size_t min_operands, max_operands;
    bool takes_command;                     /* needs `-- CMD...` */
    const Option *const *options;           /* OPTIONS(&a, &b), or NULL */
    const Example *examples;                /* EXAMPLES({line, purpose}), or NULL */
    int (*run)(const Arguments *arguments); /* returns the exit status */
} Command;

/* These walk the tables, and give NULL after the last. Commands come by rank, hidden ones included. */
const Command *command_at(size_t index);
const Option *command_option(const Command *command, size_t index);
const char *option_choice(const Option *option, size_t index);

const Command *command_named(const char *name);

/* Prints the error's line and returns STATUS_BAD_INPUT. */
int report_bad_input(const Error *error);
