#include "cli/inputs.h"
#include "report/export.h"
#include "support/output_file.h"
#include "support/terminal.h"

#include <stdlib.h>

enum { FORMAT_CSV, FORMAT_JSONL, FORMAT_FOLDED };
static void (*const writers[])(FILE *, Input *) = {export_csv, export_jsonl, export_folded};

static const Option option_format = {.name = "format",
                                     .value = "FORMAT",
                                     .help = "What to write",
                                     .required = true,
                                     .choices = CHOICES("csv", "jsonl", "folded")};
static const Option option_output = {
    .name = "output", .letter = 'o', .value = "FILE", .help = "Write to a file, not to stdout"};

/* JSON Lines are of use with times alone. */
static bool load(const Arguments *arguments, size_t format, Input *input, Error *error) {
    if (format != FORMAT_JSONL)
        return argument_input(arguments, 0, NULL, input, error);
    if (!argument_any_input(arguments, input, error))
        return false;
    warn_of_missing_data(&input->recording);
    return true;
}

static bool write_export(const char *path, size_t format, Input *input, Error *error) {
    OutputFile output;
    if (!output_open(&output, path, error))
        return false;
    writers[format](output.stream, input);
    if (!output_commit(&output, error))
        return false;
    char *caveat = format == FORMAT_CSV ? export_csv_caveat(input) : NULL;
    if (caveat)
        notice("%s", caveat);
    free(caveat);
    return true;
}

static int run_export(const Arguments *arguments) {
    const char *path = argument_value(arguments, &option_output);
    size_t format = argument_choice(arguments, &option_format, FORMAT_CSV);
    Input input;
    Error error;
    if (!check_output_path(arguments, path, &error) || !load(arguments, format, &input, &error))
        return report_bad_input(&error);
    bool written = write_export(path, format, &input, &error);
    input_release(&input);
    return written ? STATUS_OK : report_bad_input(&error);
}

const Command command_export = {
    .name = "export",
    .rank = 120,
    .summary = "Write a recording as a matrix, as JSON Lines or as folded stacks",
    .usage = "[REC...] --format csv|jsonl|folded [OPTION]...",
    .description =
        "Write a recording in an open format. csv is a matrix that the other commands read too; jsonl has a "
        "line for each test, with its paths; folded has a line for each path, with the number of tests "
        "that take it, for flame graph tools.\n" REC_HELP,
    .max_operands = ANY_NUMBER,
    .options = OPTIONS(&option_format, &option_output, SUITE_OPTIONS),
    .examples = EXAMPLES({"coppice export --format csv --criterion method -o methods.csv",
                          "Write which test reaches which method"},
                         {"coppice export --format jsonl", "Print each test with its paths"}),
    .run = run_export,
};
