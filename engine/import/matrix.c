#include "import/matrix.h"

#include "import/csv_table.h"
#include "import/decimal.h"
#include "support/csv_field.h"
#include "support/memory.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_TESTS = 10000000, MOST_REQUIREMENTS = 100000000, MOST_ENTRIES = 2000000000 };
enum { WORD_BATCH = 32 };

enum { COLUMN_TEST, COLUMN_COST, COLUMN_REQUIREMENTS, COLUMN_KEEP, COLUMN_COUNT };
static const CsvColumn columns[] = {
    {"test", false}, {"cost", false}, {"requirements", false}, {"keep", true}};

typedef struct {
    Suite *suite;
    size_t capacity;
    NameTable *words;
    NameTable names;
    IdList lines; /* by test */
    IdList covers;
    DecimalMarks marks;
    char separator;
    int64_t total_cost_ns;
    uint64_t entry_count;
} MatrixReader;

static bool read_cost(MatrixReader *reader, const CsvRow *row, int64_t *ns, Error *error) {
    const char *text = row->fields[COLUMN_COST].chars;
    Decimal ms;
    if (!*text)
        return error_set(error, "the cost is missing");
    if (!decimal_read(&reader->marks, text, row->line, &ms))
        return error_set(error, "the cost '%.40s' is not a number of milliseconds", text);
    if (ms.value < 0)
        return error_set(error, "the cost %s is negative", text);
    if (ms.millionths > SUITE_MOST_COST_NS - reader->total_cost_ns)
        return error_set(error, "the costs add up to more than the limit of %g ms",
                         (double)SUITE_MOST_COST_NS / 1e6);
    *ns = ms.millionths;
    reader->total_cost_ns += *ns;
    return true;
}

static bool is_one_of(const char *text, const char *const *words) {
    while (*words && strcasecmp(text, *words) != 0)
        words++;
    return *words != NULL;
}

static bool read_keep(const char *text, KeepReason *keep, Error *error) {
    *keep = is_one_of(text, (const char *const[]){"yes", "y", "true", "1", "x", NULL}) ? KEEP_PINNED
                                                                                       : KEEP_NOT_FORCED;
    return *keep == KEEP_PINNED ||
           is_one_of(text, (const char *const[]){"", "no", "n", "false", "0", NULL}) ||
           error_set(error, "keep must be yes, no or empty, not '%.40s'", text);
}

static bool read_requirements(MatrixReader *reader, Text field, IdSet *covers, Error *error) {
    Text rest = csv_field_unguard(field), batch[WORD_BATCH];
    for (size_t count = WORD_BATCH; count == WORD_BATCH;) {
        for (count = 0; count < WORD_BATCH && csv_next_word(&rest, &batch[count]);)
            count++;
        RESERVE(reader->covers.ids, reader->covers.capacity, reader->covers.count + count);
        name_table_add_all(reader->words, batch, count, reader->covers.ids + reader->covers.count);
        reader->covers.count += count;
    }
    reader->entry_count += reader->covers.count;
    if (reader->words->count > MOST_REQUIREMENTS || reader->entry_count > MOST_ENTRIES)
        return error_set(error, "more than the limit of %d requirements or %d entries", MOST_REQUIREMENTS,
                         MOST_ENTRIES);
    *covers = id_list_take_set(&reader->covers);
    return true;
}

/* A spreadsheet's sum under the costs would otherwise pass for a slow test that covers nothing. */
static bool is_total_row(const MatrixReader *reader, const CsvRow *row) {
    static const char *const labels[] = {"total", "total:", "totals", "grand total", "sum", NULL};
    DecimalMarks ignored = reader->marks;
    Decimal ms;
    double sum = (double)reader->total_cost_ns / 1e6;
    return reader->suite->test_count > 1 && row->fields[COLUMN_REQUIREMENTS].length == 0 &&
           is_one_of(row->fields[COLUMN_TEST].chars, labels) &&
           decimal_read(&ignored, row->fields[COLUMN_COST].chars, row->line, &ms) &&
           fabs(ms.value - sum) <= sum / 1000;
}

static bool read_row(const CsvRow *row, void *context, Error *error) {
    MatrixReader *reader = context;
    Suite *suite = reader->suite;
    reader->separator = row->separator;
    if (is_total_row(reader, row))
        return true;
    Text name;
    if (!csv_test_name(row->fields[COLUMN_TEST], &name, error))
        return false;
    uint32_t index = name_table_add(&reader->names, name);
    if (index < suite->test_count)
        return error_set(error, "the test '%.200s' is also on line %u", name.chars, reader->lines.ids[index]);
    if (index == MOST_TESTS)
        return error_set(error, "more than the limit of %d tests", MOST_TESTS);
    id_list_push(&reader->lines, (uint32_t)row->line);
    RESERVE(suite->tests, reader->capacity, (size_t)index + 1);
    SuiteTest *test = &suite->tests[suite->test_count++];
    *test = (SuiteTest){.name = copy_text(name)};
    return read_cost(reader, row, &test->cost_ns, error) &&
           read_keep(row->fields[COLUMN_KEEP].chars, &test->keep, error) &&
           read_requirements(reader, row->fields[COLUMN_REQUIREMENTS], &test->covers, error);
}

static bool check_whole(const MatrixReader *reader, const char *path, Error *error) {
    size_t line = decimal_ambiguous_line(&reader->marks, reader->separator);
    if (line)
        return error_set(error,
                         "%s:%zu: the cost's separator could mark thousands or decimals; save the costs "
                         "without thousands separators and with one kind of decimal mark",
                         path, line);
    return reader->suite->test_count > 0 || error_set(error, "%s: the matrix has no tests", path);
}

bool matrix_read_stream(FILE *stream, const char *path, Suite *suite, NameTable *words, Error *error) {
    *suite = (Suite){0};
    *words = (NameTable){0};
    MatrixReader reader = {.suite = suite, .words = words};
    CsvTable table = {"a matrix or a recording", columns, COLUMN_COUNT, read_row, &reader};
    bool read = csv_table_read_stream(&table, stream, path, error) && check_whole(&reader, path, error);
    name_table_release(&reader.names);
    id_list_release(&reader.lines);
    id_list_release(&reader.covers);
    if (!read) {
        suite_release(suite);
        name_table_release(words);
        return false;
    }
    suite->requirement_count = words->count;
    suite_assign_classes(suite, NULL);
    return true;
}

bool matrix_read(const char *path, Suite *suite, NameTable *words, Error *error) {
    FILE *stream = fopen(path, "re");
    if (!stream)
        return error_set(error, "%s: %s", path, strerror(errno));
    bool read = matrix_read_stream(stream, path, suite, words, error);
    fclose(stream);
    return read;
}
