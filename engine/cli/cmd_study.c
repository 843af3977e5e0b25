#include "cli/inputs.h"
#include "cli/study_output.h"
#include "import/fault_file.h"
#include "report/study/lattice_dot.h"
#include "study/experiment.h"
#include "support/memory.h"
#include "support/output_file.h"
#include "support/terminal.h"

#include <stdlib.h>
#include <strings.h>

#define MOST_TRIALS 1000

static const Option option_trials = {
    .name = "trials", .value = "N", .help = "Time each technique N times (default: 5, fewer if it is slow)"};
static const Option option_faults = {.name = "faults",
                                     .value = "FILE",
                                     .help = "Score fault detection too; give one for each input, in order",
                                     .repeatable = true};
static const Option option_lattice = {.name = "lattice",
                                      .help = "Write one small input's concept lattice for Graphviz instead"};

static bool load_operand(const Arguments *arguments, size_t index, Input *input, Error *error) {
    Arguments up_to_it = *arguments;
    up_to_it.operand_count = index + 1;
    return argument_input(&up_to_it, index, NULL, input, error);
}

/* The last part of a path, less ".csv". */
static Text short_name(const char *path) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/')
        end--;
    size_t start = end;
    while (start > 0 && path[start - 1] != '/')
        start--;
    if (end - start > 4 && strncasecmp(path + end - 4, ".csv", 4) == 0)
        end -= 4;
    return (Text){path + start, end - start};
}

static char *name_of_operand(const Arguments *arguments, size_t index) {
    Text name = short_name(arguments->operands[index]);
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (i != index && text_equal(name, short_name(arguments->operands[i])))
            return copy_string(arguments->operands[index]);
    }
    return copy_text(name);
}

static bool study_operand(const Arguments *arguments, size_t index, const ExperimentOptions *options,
                          Study *study, Error *error) {
    const char *faults_path = argument_value_at(arguments, &option_faults, index);
    Input input;
    if (!load_operand(arguments, index, &input, error))
        return false;
    Faults faults = {0};
    char *name = name_of_operand(arguments, index);
    bool done = !faults_path || faults_read(faults_path, &input, &faults, error);
    if (done)
        experiment_add(study, name, &input.suite, faults_path ? &faults : NULL, options);
    progress_line("");
    free(name);
    faults_release(&faults);
    input_release(&input);
    return done;
}

static bool run_experiment(const Arguments *arguments, Error *error) {
    uint64_t trials = 0, seed = 0;
    if (!argument_integer(arguments, &option_trials, 1, MOST_TRIALS, &trials, error) ||
        !argument_integer(arguments, &option_seed, 0, UINT64_MAX, &seed, error) ||
        !study_outputs_check(arguments, &option_faults, error))
        return false;
    size_t count = arguments->operand_count;
    if (argument_given(arguments, &option_faults) &&
        (!argument_value_at(arguments, &option_faults, count - 1) ||
         argument_value_at(arguments, &option_faults, count)))
        return error_set(error, "give --faults once for each input, in the same order");

    ExperimentOptions options = {(uint32_t)trials, progress_line};
    Study study = experiment_begin(seed);
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = study_operand(arguments, i, &options, &study, error);
    done = done && study_outputs_write(arguments, &study, error);
    study_release(&study);
    return done;
}

static char *name_requirement(const void *input, uint32_t requirement) {
    return input_requirement_name(input, requirement);
}

static bool write_lattice(const Input *input, const char *path, Error *error) {
    Lattice lattice;
    OutputFile output;
    Error cause;
    bool done = lattice_build(&lattice, &input->suite, &cause)
                    ? output_open(&output, path, error)
                    : error_set(error, "%s: %s", input->label, cause.message);
    if (done) {
        lattice_write_dot(output.stream, &lattice, name_requirement, input);
        done = output_commit(&output, error);
    }
    lattice_release(&lattice);
    return done;
}

static bool draw_lattice(const Arguments *arguments, Error *error) {
    if (arguments->operand_count > 1 || argument_value_at(arguments, &option_study_output, 1))
        return error_set(error, "--lattice takes one input and at most one -o");
    for (const Option *const *option =
             OPTIONS(&option_json, &option_study_format, &option_faults, &option_trials);
         *option; option++) {
        if (argument_given(arguments, *option))
            return error_set(error, "--%s does not go with --lattice", (*option)->name);
    }
    const char *path = argument_value(arguments, &option_study_output);
    Input input;
    if (!check_output_path(arguments, path, error) || !load_operand(arguments, 0, &input, error))
        return false;
    bool done = write_lattice(&input, path, error);
    input_release(&input);
    return done;
}

static int run_study(const Arguments *arguments) {
    Error error;
    bool done = argument_given(arguments, &option_lattice) ? draw_lattice(arguments, &error)
                                                           : run_experiment(arguments, &error);
    return done ? STATUS_OK : report_bad_input(&error);
}

const Command command_study = {
    .name = "study",
    .rank = 100,
    .summary = "Compare all the techniques on your suites",
    .usage = "INPUT... [OPTION]...",
    .description =
        "Reduces and prioritizes each input, a recording or a matrix, with every technique, as Smith "
        "and Kapfhammer (2009) and Tallam and Gupta (2005) did. Reports the time and the tests "
        "saved, how soon each order covers the suite, which sizes are provably the least, and how "
        "long the techniques take. The HTML page adds plots and regression trees.",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options = OPTIONS(&option_study_output, &option_study_format, &option_json, &option_trials,
                       &option_faults, &option_seed, &option_lattice, SUITE_OPTIONS),
    .examples =
        EXAMPLES({"coppice study shop.csv bank.csv -o study.html", "Tables here, and a page with plots"},
                 {"coppice study shop.csv --faults mutations.xml", "Add the faults that each finds"},
                 {"coppice study small.csv --lattice -o lattice.dot", "Draw the concept lattice"}),
    .run = run_study,
};
