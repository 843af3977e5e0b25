#include "import/csv_table.h"

#include "base/buffer.h"
#include "import/text_lines.h"
#include "support/csv_field.h"
#include "support/memory.h"
#include "support/terminal.h"

#include <csv.h>
#include <errno.h>
#include <stdlib.h>

#define ABSENT SIZE_MAX
enum { HEADER_WITHIN_LINES = 100, LONGEST_FIELD = 1 << 28, LONGEST_NAME = 1 << 16, PARSER_BLOCK = 1 << 16 };

typedef struct {
    const CsvTable *table;
    size_t place[CSV_MOST_COLUMNS]; /* where each wanted column stands, or ABSENT */
    size_t width;
    size_t found;         /* required columns */
    const char *repeated; /* a wanted column that stands twice */
    char separator;
} Header;

static void on_header_field(void *chars, size_t length, void *context) {
    Header *header = context;
    Text field = {length ? chars : "", length}, word = {"", 0}, more;
    bool one_word = csv_next_word(&field, &word) && !csv_next_word(&field, &more);
    for (size_t i = 0; one_word && i < header->table->column_count; i++) {
        const CsvColumn *column = &header->table->columns[i];
        if (word.length != strlen(column->name) || strncasecmp(word.chars, column->name, word.length) != 0)
            continue;
        if (header->place[i] != ABSENT)
            header->repeated = column->name;
        else
            header->found += !column->optional;
        header->place[i] = header->width;
    }
    header->width++;
}

static Header parse_as_header(const CsvTable *table, Text line, char separator) {
    Header header = {.table = table, .separator = separator};
    for (size_t i = 0; i < CSV_MOST_COLUMNS; i++)
        header.place[i] = ABSENT;
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_parse(&parser, line.chars, line.length, on_header_field, NULL, &header);
    csv_fini(&parser, on_header_field, NULL, &header);
    csv_free(&parser);
    return header;
}

static const char *first_missing_column(const Header *header) {
    for (size_t i = 0; i < header->table->column_count; i++)
        if (header->place[i] == ABSENT && !header->table->columns[i].optional)
            return header->table->columns[i].name;
    return NULL;
}

static bool report_no_header(const CsvTable *table, const char *path, Error *error) {
    error_format(error, "%s: not %s: there is no header line with the columns", path, table->kind);
    for (size_t i = 0; i < table->column_count; i++)
        if (!table->columns[i].optional)
            error_format(error, "%s%s %s", error->message, i ? "," : "", table->columns[i].name);
    return false;
}

/* The header is the first line that has every required column under some separator. */
static bool find_header(const CsvTable *table, TextLines *lines, const char *path, Header *best,
                        Error *error) {
    *best = parse_as_header(table, text_of(""), ',');
    size_t best_line = 0;
    Text line;
    for (int i = 0;
         i < HEADER_WITHIN_LINES && first_missing_column(best) && text_lines_next(lines, &line, error); i++) {
        for (const char *separator = ",;\t"; *separator; separator++) {
            Header header = parse_as_header(table, line, *separator);
            if (header.found > best->found) {
                *best = header;
                best_line = lines->line;
            }
        }
    }
    if (lines->failed)
        return error_set(error, "%s: %s", path, error->message);
    if (lines->line == 0)
        return error_set(error, "%s: the file is empty", path);
    if (best->found == 0)
        return report_no_header(table, path, error);
    if (first_missing_column(best))
        return error_set(error, "%s:%zu: the header has no '%s' column", path, best_line,
                         first_missing_column(best));
    return !best->repeated ||
           error_set(error, "%s:%zu: the header has two '%s' columns", path, best_line, best->repeated);
}

typedef struct {
    Header header;
    Buffer values[CSV_MOST_COLUMNS];
    size_t column;
    size_t line; /* where the row starts; 0 between rows */
    bool filled; /* some field of the row is not empty */
    bool failed;
    Error *error;
} Rows;

static void on_field(void *chars, size_t length, void *context) {
    Rows *rows = context;
    for (size_t i = 0; i < rows->header.table->column_count; i++)
        if (rows->header.place[i] == rows->column)
            buffer_append(&rows->values[i], chars, length);
    if (length > 0 && rows->column >= rows->header.width && !rows->failed)
        rows->failed = !error_set(
            rows->error, "the row has more fields than the header; quote any that holds the separator");
    rows->filled |= length > 0;
    rows->column++;
}

static bool hand_over(Rows *rows) {
    const CsvTable *table = rows->header.table;
    CsvRow row = {.line = rows->line, .separator = rows->header.separator};
    for (size_t i = 0; i < table->column_count; i++) {
        buffer_u8(&rows->values[i], 0);
        if (rows->values[i].failed)
            out_of_memory();
        row.fields[i] = buffer_as_text(&rows->values[i]);
        row.fields[i].length--;
    }
    return table->handle(&row, table->context, rows->error);
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    Rows *rows = context;
    if (rows->failed || (rows->filled && (rows->failed = !hand_over(rows))))
        return;
    for (size_t i = 0; i < CSV_MOST_COLUMNS; i++)
        buffer_clear(&rows->values[i]);
    rows->column = rows->line = 0;
    rows->filled = false;
}

static bool parse_rows(struct csv_parser *parser, TextLines *lines, Rows *rows, Error *error) {
    Text piece;
    while (!rows->failed && text_lines_next(lines, &piece, error)) {
        if (rows->line == 0)
            rows->line = lines->line;
        if (csv_parse(parser, piece.chars, piece.length, on_field, on_row, rows) < piece.length &&
            !rows->failed)
            return error_set(
                error, "%s",
                csv_error(parser) != CSV_EPARSE
                    ? "out of memory"
                    : "a stray or unclosed quotation mark; quote the whole field and double the marks in it");
        if (csv_get_buffer_size(parser) > LONGEST_FIELD)
            return error_set(error, "a field is longer than the limit of %d MiB", LONGEST_FIELD >> 20);
    }
    if (rows->failed || lines->failed)
        return false;
    if (csv_fini(parser, on_field, on_row, rows) != 0)
        return error_set(error, "a quotation mark is never closed");
    return !rows->failed;
}

static bool read_rows(Header header, TextLines *lines, const char *path, Error *error) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)header.separator);
    csv_set_blk_size(&parser, PARSER_BLOCK);
    Rows rows = {.header = header, .error = error};
    bool parsed = parse_rows(&parser, lines, &rows, error);
    csv_free(&parser);
    for (size_t i = 0; i < CSV_MOST_COLUMNS; i++)
        buffer_release(&rows.values[i]);
    if (lines->failed)
        return error_set(error, "%s: %s", path, error->message);
    return parsed || error_set(error, "%s:%zu: %s", path, rows.line, error->message);
}

bool csv_table_read_stream(const CsvTable *table, FILE *stream, const char *path, Error *error) {
    TextLines lines;
    text_lines_open(&lines, stream);
    Header header;
    bool read = find_header(table, &lines, path, &header, error) && read_rows(header, &lines, path, error);
    text_lines_release(&lines);
    return read;
}

bool csv_table_read(const CsvTable *table, const char *path, Error *error) {
    FILE *stream = fopen(path, "re");
    if (!stream)
        return error_set(error, "%s: %s", path, strerror(errno));
    bool read = csv_table_read_stream(table, stream, path, error);
    fclose(stream);
    return read;
}

bool csv_test_name(Text field, Text *name, Error *error) {
    *name = csv_field_unguard(field);
    if (name->length == 0)
        return error_set(error, "the test has no name");
    if (name->length > LONGEST_NAME)
        return error_set(error, "the test's name is longer than the limit of %d bytes", LONGEST_NAME);
    return text_is_utf8(*name) ||
           error_set(error, "the test's name is not UTF-8; save the file as CSV in UTF-8");
}

/* A cell that was pasted from a web page may hold no-break spaces. */
static size_t blank_length(const char *at, const char *end) {
    if ((unsigned char)*at <= ' ')
        return 1;
    return (unsigned char)*at == 0xc2 && end - at > 1 && (unsigned char)at[1] == 0xa0 ? 2 : 0;
}

bool csv_next_word(Text *rest, Text *word) {
    const char *at = rest->chars, *end = at + rest->length;
    for (size_t blank; at < end && (blank = blank_length(at, end));)
        at += blank;
    const char *start = at;
    while (at < end && !blank_length(at, end))
        at++;
    *word = (Text){start, (size_t)(at - start)};
    *rest = (Text){at, (size_t)(end - at)};
    return word->length > 0;
}
