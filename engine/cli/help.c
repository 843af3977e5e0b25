#include "cli/help.h"

#include "cli/arguments.h"
#include "support/memory.h"
#include "support/suggest.h"
#include "support/terminal.h"

#include <stdlib.h>

enum { LINE_WIDTH = 80, OPTION_WIDTH = 26 };

/* The cursor already stands at `indent`. */
static void print_wrapped(FILE *out, const char *text, int indent) {
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > LINE_WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        column += fprintf(out, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n')
            column = fprintf(out, "\n\n%*s", indent, "") - 2;
        text += strspn(text, " \n");
    }
    fputc('\n', out);
}

static void print_option(FILE *out, const Option *option) {
    int width = option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "      ");
    width += fprintf(out, "--%s", option->name);
    if (option->value)
        width += fprintf(out, " %s", option->value);
    if (width + 2 > OPTION_WIDTH)
        width = fprintf(out, "\n") - 1;
    fprintf(out, "%*s", OPTION_WIDTH - width, "");
    char *choices = option_choices_joined(option, ", ");
    char *help = format_string("%s%s%s%s", option->help, *choices ? "; one of " : "", choices,
                               option->repeatable ? "; repeatable" : "");
    print_wrapped(out, help, OPTION_WIDTH);
    free(help);
    free(choices);
}

void help_print_command(FILE *out, const Command *command) {
    fprintf(out, "Usage: coppice %s %s\n\n", command->name, command->usage);
    print_wrapped(out, command->description ? command->description : command->summary, 0);
    fputs("\nOptions:\n", out);
    for (size_t i = 0; command_option(command, i); i++)
        print_option(out, command_option(command, i));
    print_option(out, &(Option){.name = "help", .letter = 'h', .help = "Show this help"});
    if (command->examples)
        fputs("\nExamples:\n", out);
    for (const Example *example = command->examples; example && example->line; example++) {
        fprintf(out, "  %s\n      ", example->line);
        print_wrapped(out, example->purpose, 6);
    }
}

void help_print_overview(FILE *out) {
    fputs("Usage: coppice COMMAND [ARGUMENT]...\n\n"
          "Coppice watches what each Java test runs, reads and shares. From that it runs\n"
          "only the tests that a change can affect, or plans a smaller suite or a better\n"
          "order, and makes the build follow.\n\n"
          "Commands:\n",
          out);
    const Command *command;
    for (size_t i = 0; (command = command_at(i)); i++)
        if (command->rank >= 0)
            print_wrapped(out, command->summary, fprintf(out, "  %-12s", command->name));
    fputs("\nExamples:\n"
          "  coppice test -- mvn test\n"
          "  coppice record -- mvn test\n"
          "  coppice reduce -o fast.plan\n"
          "  coppice run fast.plan -- mvn test\n\n"
          "'coppice help COMMAND' has each command's options; 'coppice --version' the version.\n"
          "The exit status is 0 for success, 1 for a failed check, 2 for bad usage or input.\n",
          out);
}

int report_unknown_command(const char *name) {
    Suggestion suggestion = {.typed = name + strspn(name, "-")};
    for (size_t i = 0; command_at(i); i++)
        suggestion_offer(&suggestion, command_at(i)->name);
    if (suggestion.best)
        notice("there is no command '%s'; did you mean '%s'?", name, suggestion.best);
    else
        notice("there is no command '%s'; see 'coppice --help'", name);
    return STATUS_BAD_INPUT;
}
