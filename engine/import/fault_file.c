#include "import/fault_file.h"

#include "base/file.h"
#include "import/csv_table.h"
#include "import/pit.h"
#include "support/human.h"
#include "support/memory.h"
#include "support/terminal.h"

enum { COLUMN_TEST, COLUMN_FAULTS, COLUMN_COUNT };

static bool add_row(const CsvRow *row, void *builder, Error *error) {
    Text test, rest = row->fields[COLUMN_FAULTS];
    if (!csv_test_name(row->fields[COLUMN_TEST], &test, error))
        return false;
    for (Text fault; csv_next_word(&rest, &fault);)
        fault_builder_add(builder, test, fault);
    return true;
}

static bool read_csv(const char *path, const Buffer *contents, FaultBuilder *builder, Error *error) {
    static const CsvColumn columns[COLUMN_COUNT] = {{.name = "test"}, {.name = "faults"}};
    /* macOS and older musl refuse an empty buffer. */
    FILE *stream =
        contents->length ? fmemopen(contents->bytes, contents->length, "r") : fopen("/dev/null", "r");
    if (!stream)
        out_of_memory();
    bool done = csv_table_read_stream(
        &(CsvTable){"a list of faults", columns, COLUMN_COUNT, add_row, builder}, stream, path, error);
    fclose(stream);
    return done;
}

/* Its first character is '<', after any white space and byte order mark, in UTF-8 or UTF-16. */
static bool is_xml(const Buffer *contents) {
    size_t at = 0;
    while (at < contents->length && (contents->bytes[at] <= ' ' || contents->bytes[at] >= 0x80))
        at++;
    return at < contents->length && contents->bytes[at] == '<';
}

static bool check_tests(const char *path, const FaultBuilder *builder, Error *error) {
    const NameTable *unknown = &builder->unknown_tests;
    if (builder->fault_names.count == 0 && unknown->count == 0)
        return error_set(error, "%s: it names no test that finds a fault", path);
    if (builder->fault_names.count == 0)
        return error_set(error, "%s: none of its failing tests, such as '%s', is in the suite", path,
                         name_table_name(unknown, 0));
    if (unknown->count > 0)
        notice("%s: ignoring %s that the suite lacks, such as '%s'", path,
               human_plural(unknown->count, "test").text, name_table_name(unknown, 0));
    return true;
}

bool faults_read(const char *path, const Input *input, Faults *faults, Error *error) {
    *faults = (Faults){0};
    Buffer contents = {0};
    FaultBuilder builder = fault_builder_start(input);
    bool done = file_read(path, &contents, error) &&
                (is_xml(&contents) ? pit_read(path, buffer_as_text(&contents), &builder, error)
                                   : read_csv(path, &contents, &builder, error)) &&
                check_tests(path, &builder, error);
    if (done)
        fault_builder_finish(&builder, faults);
    fault_builder_release(&builder);
    buffer_release(&contents);
    return done;
}
