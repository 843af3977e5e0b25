#include "cli/manual.h"

#include "cli/arguments.h"
#include "os/embed.h"
#include "support/template.h"

#include <stdlib.h>

EMBED_FILE(manual_template, "engine/cli/templates/manual.roff");

static void write_text(FILE *out, const char *text) {
    fputs("\\&", out); /* or a leading dot would be a request */
    for (; *text; text++) {
        if (*text == '\n')
            fputs("\n.PP\n\\&", out);
        else if (*text == '-')
            fputs("\\-", out);
        else if (*text == '\'')
            fputs("\\(aq", out);
        else if (*text == '\\')
            fputs("\\e", out);
        else
            fputc(*text, out);
    }
}

static void write_option(FILE *out, const Option *option) {
    fputs(".TP\n", out);
    if (option->letter)
        fprintf(out, "\\fB\\-%c\\fR, ", option->letter);
    fputs("\\fB\\-\\-", out);
    write_text(out, option->name);
    if (option->value) {
        fputs(" \\fI", out);
        write_text(out, option->value);
    }
    fputs("\\fR\n", out);
    write_text(out, option->help);
    char *choices = option_choices_joined(option, ", ");
    if (*choices) {
        fputs("; one of ", out);
        write_text(out, choices);
    }
    free(choices);
    fputs(option->repeatable ? "; repeatable.\n" : ".\n", out);
}

static void write_command(FILE *out, const Command *command) {
    fprintf(out, ".SS %s\n\\fBcoppice %s\\fR ", command->name, command->name);
    write_text(out, command->usage);
    fputs("\n.PP\n", out);
    write_text(out, command->description ? command->description : command->summary);
    fputs(command->description ? "\n" : ".\n", out);
    for (size_t i = 0; command_option(command, i); i++)
        write_option(out, command_option(command, i));
    for (const Example *example = command->examples; example && example->line; example++) {
        fputs(".TP\n$ ", out);
        write_text(out, example->line);
        fputc('\n', out);
        write_text(out, example->purpose);
        fputs(".\n", out);
    }
}

static void fill_slot(FILE *out, Text slot, void *context) {
    (void)context;
    if (text_is(slot, "version")) {
        fputs(COPPICE_VERSION, out);
        return;
    }
    for (size_t i = 0; command_at(i); i++)
        if (command_at(i)->rank >= 0)
            write_command(out, command_at(i));
}

void manual_write(FILE *out) {
    template_write(out, manual_template, fill_slot, NULL);
}
