#include "cli/command.h"

#include "support/terminal.h"

#define COMMAND(name) extern const Command command_##name;
#include "command_list.h"
#undef COMMAND

static const Command *const commands[] = {
#define COMMAND(name) &command_##name,
#include "command_list.h"
#undef COMMAND
};

enum { COMMAND_COUNT = sizeof commands / sizeof(const Command *) };

const Command *command_at(size_t index) {
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        size_t earlier = 0;
        for (size_t j = 0; j < COMMAND_COUNT; j++)
            earlier +=
                commands[j]->rank < commands[i]->rank || (commands[j]->rank == commands[i]->rank && j < i);
        if (earlier == index)
            return commands[i];
    }
    return NULL;
}

const Command *command_named(const char *name) {
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

const Option *command_option(const Command *command, size_t index) {
    return command->options ? command->options[index] : NULL;
}

const char *option_choice(const Option *option, size_t index) {
    if (option->choice_at)
        return option->choice_at(index);
    return option->choices ? option->choices[index] : NULL;
}

int report_bad_input(const Error *error) {
    notice("%s", error->message);
    return STATUS_BAD_INPUT;
}
