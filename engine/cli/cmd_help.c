#include "cli/arguments.h"
#include "cli/help.h"

static int run_help(const Arguments *arguments) {
    if (arguments->operand_count == 0) {
        help_print_overview(stdout);
        return STATUS_OK;
    }
    const Command *command = command_named(arguments->operands[0]);
    if (!command)
        return report_unknown_command(arguments->operands[0]);
    help_print_command(stdout, command);
    return STATUS_OK;
}

const Command command_help = {
    .name = "help",
    .rank = 1000,
    .summary = "Show a command's options and examples",
    .usage = "[COMMAND]",
    .max_operands = 1,
    .examples = EXAMPLES({"coppice help reduce", "The same as 'coppice reduce --help'"}),
    .run = run_help,
};
