#include "cli/study_output.h"

#include "cli/inputs.h"
#include "report/study/formats.h"
#include "support/output_file.h"

#include <strings.h>

typedef struct {
    const char *name, *extension;
    void (*write)(FILE *out, const Study *study);
} Format;

enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_COUNT = 4 };
static const Format formats[FORMAT_COUNT] = {
    {"text", ".txt", study_write_text},
    {"json", ".json", study_write_json},
    {"csv", ".csv", study_write_csv},
    {"html", ".html", study_write_html},
};

static const char *format_name_at(size_t index) {
    return index < FORMAT_COUNT ? formats[index].name : NULL;
}

const Option option_study_output = {.name = "output",
                                    .letter = 'o',
                                    .value = "FILE",
                                    .help = "Write a .html, .csv, .json or .txt file too",
                                    .repeatable = true};
const Option option_study_format = {.name = "format",
                                    .value = "FORMAT",
                                    .help = "The format of the -o files, or without them of stdout",
                                    .choice_at = format_name_at};

/* What --format or else --json asks for. */
static const Format *asked_format(const Arguments *arguments) {
    size_t fallback = argument_given(arguments, &option_json) ? FORMAT_JSON : FORMAT_TEXT;
    return &formats[argument_choice(arguments, &option_study_format, fallback)];
}

/* NULL if nothing says which. */
static const Format *format_of(const Arguments *arguments, const char *path) {
    if (argument_given(arguments, &option_study_format) || output_is_stdout(path))
        return asked_format(arguments);
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < FORMAT_COUNT; i++) {
        if (strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    }
    return NULL;
}

static bool check_path(const Arguments *arguments, const Option *more_inputs, const char *path,
                       Error *error) {
    const char *input;
    for (size_t i = 0; (input = argument_value_at(arguments, more_inputs, i)); i++) {
        if (!check_output_path(&(Arguments){.operands = &input, .operand_count = 1}, path, error))
            return false;
    }
    return check_output_path(arguments, path, error);
}

bool study_outputs_check(const Arguments *arguments, const Option *more_inputs, Error *error) {
    bool to_stdout = !argument_given(arguments, &option_study_output);
    const char *path;
    for (size_t i = 0; (path = argument_value_at(arguments, &option_study_output, i)); i++) {
        if (!format_of(arguments, path))
            return error_set(error, "%s: end the name with .html, .csv, .json or .txt, or give --format",
                             path);
        to_stdout |= output_is_stdout(path);
        if (!check_path(arguments, more_inputs, path, error))
            return false;
    }
    if (to_stdout && argument_given(arguments, &option_json) &&
        asked_format(arguments) != &formats[FORMAT_JSON])
        return error_set(error, "--json and --format both claim stdout; send one to a file with -o");
    return true;
}

bool study_outputs_write(const Arguments *arguments, const Study *study, Error *error) {
    if (!argument_given(arguments, &option_study_output)) {
        asked_format(arguments)->write(stdout, study);
        return true;
    }
    bool stdout_is_free = true;
    const char *path;
    for (size_t i = 0; (path = argument_value_at(arguments, &option_study_output, i)); i++) {
        OutputFile output;
        stdout_is_free &= !output_is_stdout(path);
        if (!output_open(&output, path, error))
            return false;
        format_of(arguments, path)->write(output.stream, study);
        if (!output_commit(&output, error))
            return false;
    }
    if (stdout_is_free)
        formats[argument_given(arguments, &option_json) ? FORMAT_JSON : FORMAT_TEXT].write(stdout, study);
    return true;
}
