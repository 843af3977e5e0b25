#pragma once

#include <stdio.h>

/* The man page, in roff, from the command tables. */
void manual_write(FILE *out);
