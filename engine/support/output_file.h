#pragma once

/* Writes a file so that readers see the old contents or all of the new. Pipes and devices, /dev/stdout
 * among them, are written directly. */

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    const char *path;
    char *target, *temporary; /* NULL when writing directly */
} OutputFile;

/* True for NULL, "-" and any name of the file that stdout is open on. */
bool output_is_stdout(const char *path);

/* Write to `stream` without checking, then commit or discard. */
bool output_open(OutputFile *output, const char *path, Error *error);

/* Reports any write error since the file was opened, and then leaves the old file in place. */
bool output_commit(OutputFile *output, Error *error);
void output_discard(OutputFile *output);

/* All three steps. */
bool output_write(const char *path, Text contents, Error *error);
