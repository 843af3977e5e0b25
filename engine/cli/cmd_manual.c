#include "cli/arguments.h"
#include "cli/manual.h"

static int run_manual(const Arguments *arguments) {
    (void)arguments;
    manual_write(stdout);
    return STATUS_OK;
}

const Command command_manual = {
    .name = "manual",
    .rank = -1,
    .summary = "Print the man page's source",
    .usage = "",
    .examples = EXAMPLES({"coppice manual | man -l -", "Read it without installing it"}),
    .run = run_manual,
};
