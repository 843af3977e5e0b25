#include "cli/arguments.h"
#include "cli/completion.h"
#include "support/terminal.h"

static int run_completion(const Arguments *arguments) {
    static const struct {
        const char *name;
        void (*write)(FILE *out);
    } shells[] = {
        {"bash", completion_write_bash}, {"zsh", completion_write_zsh}, {"fish", completion_write_fish}};
    for (size_t i = 0; i < sizeof shells / sizeof *shells; i++) {
        if (strcmp(shells[i].name, arguments->operands[0]) == 0) {
            shells[i].write(stdout);
            return STATUS_OK;
        }
    }
    notice("there is no completion for '%s'; choose from bash, zsh, fish", arguments->operands[0]);
    return STATUS_BAD_INPUT;
}

const Command command_completion = {
    .name = "completion",
    .rank = 990,
    .summary = "Print a shell's completion script",
    .usage = "bash|zsh|fish",
    .min_operands = 1,
    .max_operands = 1,
    .examples =
        EXAMPLES({"source <(coppice completion bash)", "Complete commands and options in this shell"}),
    .run = run_completion,
};
