#include "cli/completion.h"

#include "cli/arguments.h"
#include "os/embed.h"
#include "support/template.h"

#include <stdlib.h>

EMBED_FILE(bash_template, "engine/cli/templates/bash-completion.in");
EMBED_FILE(zsh_template, "engine/cli/templates/zsh-completion.in");

static const Command *listed_command(size_t index) {
    for (size_t i = 0; command_at(i); i++)
        if (command_at(i)->rank >= 0 && index-- == 0)
            return command_at(i);
    return NULL;
}

/* For a single-quoted string, with a backslash before each of the `special` characters. */
static void write_quoted(FILE *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fprintf(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void write_bash_cases(FILE *out, const Command *command) {
    const Option *option;
    for (size_t i = 0; (option = command_option(command, i)); i++) {
        char *choices = option_choices_joined(option, " ");
        if (*choices)
            fprintf(out, "\"%s --%s \"*) offered=\"%s\" ;;\n        ", command->name, option->name, choices);
        free(choices);
    }
    fprintf(out, "\"%s \"*\" -\"*) offered=\"", command->name);
    for (size_t i = 0; (option = command_option(command, i)); i++)
        fprintf(out, "--%s ", option->name);
    fputs("--help\" ;;\n        ", out);
}

static void fill_bash(FILE *out, Text slot, void *context) {
    (void)context;
    const Command *command;
    for (size_t i = 0; (command = listed_command(i)); i++) {
        if (text_is(slot, "commands"))
            fprintf(out, "%s%s", i ? " " : "", command->name);
        else
            write_bash_cases(out, command);
    }
}

void completion_write_bash(FILE *out) {
    template_write(out, bash_template, fill_bash, NULL);
}

static void write_zsh_option(FILE *out, const Option *option, const char *spelling) {
    fprintf(out, " \\\n        '%s%s[", option->repeatable ? "*" : "", spelling);
    write_quoted(out, option->help, "[]:\\");
    fputc(']', out);
    char *choices = option_choices_joined(option, " ");
    if (*choices)
        fprintf(out, ":value:(%s)", choices);
    else if (option->value)
        fputs(":value:_files", out);
    free(choices);
    fputc('\'', out);
}

static void write_zsh_case(FILE *out, const Command *command) {
    fprintf(out, "    %s) _arguments '*:file:_files' '--help[Show the help]'", command->name);
    const Option *option;
    for (size_t i = 0; (option = command_option(command, i)); i++) {
        char spelling[64];
        snprintf(spelling, sizeof spelling, "--%s%s", option->name, option->value ? "=" : "");
        write_zsh_option(out, option, spelling);
        if (option->letter)
            write_zsh_option(out, option, (char[]){'-', option->letter, '\0'});
    }
    fputs(" ;;\n", out);
}

static void fill_zsh(FILE *out, Text slot, void *context) {
    (void)context;
    const Command *command;
    for (size_t i = 0; (command = listed_command(i)); i++) {
        if (text_is(slot, "commands")) {
            fprintf(out, "    '%s:", command->name);
            write_quoted(out, command->summary, "");
            fputs("'\n", out);
        } else {
            write_zsh_case(out, command);
        }
    }
}

void completion_write_zsh(FILE *out) {
    template_write(out, zsh_template, fill_zsh, NULL);
}

static void write_fish_description(FILE *out, const char *text) {
    fputs(" -d '", out);
    write_quoted(out, text, "\\");
    fputs("'\n", out);
}

static void write_fish_option(FILE *out, const Command *command, const Option *option) {
    fprintf(out, "complete -c coppice -n '__fish_seen_subcommand_from %s' -l %s", command->name,
            option->name);
    if (option->letter)
        fprintf(out, " -s %c", option->letter);
    char *choices = option_choices_joined(option, " ");
    if (*choices)
        fprintf(out, " -x -a '%s'", choices);
    else if (option->value)
        fputs(" -r", out);
    free(choices);
    write_fish_description(out, option->help);
}

void completion_write_fish(FILE *out) {
    fputs("# Completion for coppice in fish, from `coppice completion fish`.\n", out);
    const Command *command;
    for (size_t i = 0; (command = listed_command(i)); i++) {
        fprintf(out, "complete -c coppice -n __fish_use_subcommand -f -a %s", command->name);
        write_fish_description(out, command->summary);
        for (size_t j = 0; command_option(command, j); j++)
            write_fish_option(out, command, command_option(command, j));
    }
}
