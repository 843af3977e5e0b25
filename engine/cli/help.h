#pragma once

#include "cli/command.h"

#include <stdio.h>

void help_print_overview(FILE *out);
void help_print_command(FILE *out, const Command *command);

/* Says that there is no such command, and which may have been meant. Returns STATUS_BAD_INPUT. */
int report_unknown_command(const char *name);
