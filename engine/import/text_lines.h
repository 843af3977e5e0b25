#pragma once

/* Streams a text file as UTF-8, in pieces that never span lines. A byte order mark selects UTF-16. */

#include "base/error.h"
#include "base/text.h"

#include <iconv.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    size_t line; /* of the last piece, from 1 */
    bool failed; /* with the cause in the error */
    Text rest;   /* of the decoded block */
    char last;   /* the last character that was handed out */
    char *raw, *decoded;
    size_t raw_left; /* the start of a character that the last block cut */
    bool utf16;
    iconv_t converter;
} TextLines;

void text_lines_open(TextLines *lines, FILE *stream);
void text_lines_release(TextLines *lines);

/* Gives a line with its ending, or part of a very long one; false at the end and on failure. */
bool text_lines_next(TextLines *lines, Text *piece, Error *error);
