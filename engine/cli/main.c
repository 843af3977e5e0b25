#include "cli/arguments.h"
#include "cli/help.h"
#include "support/terminal.h"

#include <errno.h>

static int run_command(const Command *command, int argc, char **argv) {
    Arguments arguments;
    Error error;
    int status = STATUS_OK;
    if (!arguments_parse(&arguments, command, argc, argv, &error))
        status = report_bad_input(&error);
    else if (arguments.wants_help)
        help_print_command(stdout, command);
    else
        status = command->run(&arguments);
    arguments_release(&arguments);
    return status;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        help_print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    const char *name = argv[1];
    if (strcmp(name, "--version") == 0) {
        puts("coppice " COPPICE_VERSION);
        return STATUS_OK;
    }
    const Command *command =
        command_named(strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 ? "help" : name);
    return command ? run_command(command, argc - 1, argv + 1) : report_unknown_command(name);
}

int main(int argc, char **argv) {
    int status = dispatch(argc, argv);
    if (status != STATUS_BAD_INPUT && (fflush(stdout) != 0 || ferror(stdout))) {
        notice("cannot write to stdout: %s", strerror(errno));
        return STATUS_BAD_INPUT;
    }
    return status;
}
