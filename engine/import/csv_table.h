#pragma once

/* Reads a table as spreadsheets and scripts save it: UTF-8, or UTF-16 with a byte order mark; any line
 * ends; commas, semicolons or tabs; a title above the header; blank rows; columns in any order and case.
 * It streams, so memory follows the longest row. */

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>

enum { CSV_MOST_COLUMNS = 8 };

typedef struct {
    const char *name;
    bool optional;
} CsvColumn;

typedef struct {
    Text fields[CSV_MOST_COLUMNS]; /* in the order of the wanted columns; terminated; empty if absent */
    size_t line;
    char separator;
} CsvRow;

/* A failure's message is the cause alone: the reader puts the file and the line before it. */
typedef bool CsvRowHandler(const CsvRow *row, void *context, Error *error);

typedef struct {
    const char *kind; /* for messages, such as "a matrix" */
    const CsvColumn *columns;
    size_t column_count;
    CsvRowHandler *handle;
    void *context;
} CsvTable;

bool csv_table_read(const CsvTable *table, const char *path, Error *error);
bool csv_table_read_stream(const CsvTable *table, FILE *stream, const char *path, Error *error);

/* A test's name from a field, without a spreadsheet's guard. Fails if it is empty or not UTF-8. */
bool csv_test_name(Text field, Text *name, Error *error);

/* Takes the next word off the front of a field; false when there is none. */
bool csv_next_word(Text *rest, Text *word);
