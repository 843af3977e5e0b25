#include "cli/solving.h"

#include "cli/inputs.h"
#include "model/fault_sites.h"
#include "model/metrics.h"
#include "os/signals.h"
#include "report/answer_json.h"
#include "report/answer_text.h"
#include "report/plan_file.h"
#include "solve/alternatives.h"
#include "support/memory.h"
#include "support/output_file.h"
#include "support/terminal.h"

#include <stdlib.h>

static const char *algorithm_at(Job job, size_t index) {
    size_t count;
    const Technique *table = technique_table(&count);
    for (size_t i = 0; i < count; i++)
        if (technique_function(&table[i], job) && index-- == 0)
            return table[i].name;
    return NULL;
}

static const char *reducer_at(size_t index) {
    return algorithm_at(JOB_REDUCE, index);
}

static const char *prioritizer_at(size_t index) {
    return algorithm_at(JOB_PRIORITIZE, index);
}

const Option option_reduce_algorithm = {
    .name = "algorithm", .value = "NAME", .help = "The technique (default: best)", .choice_at = reducer_at};
const Option option_prioritize_algorithm = {.name = "algorithm",
                                            .value = "NAME",
                                            .help = "The technique (default: best)",
                                            .choice_at = prioritizer_at};
const Option option_by = {.name = "by",
                          .value = "SCORE",
                          .help = "What grd, 2opt, hgs and dgr choose by (default: ratio)",
                          .choices = CHOICES("cost", "coverage", "ratio")};
const Option option_for = {.name = "for",
                           .value = "AIM",
                           .help = "Cover each requirement once, or find the most faults (default: coverage)",
                           .choices = CHOICES("coverage", "faults")};
enum { FOR_COVERAGE, FOR_FAULTS };

const Option option_minimize = {.name = "minimize",
                                .value = "GOAL",
                                .help = "What best makes least (default: time)",
                                .choices = CHOICES("time", "size")};
const Option option_flat = {.name = "flat",
                            .help = "Let best mix the tests of different classes, which JUnit cannot run"};
const Option option_time_limit = {
    .name = "time-limit",
    .value = "SECONDS",
    .help = "Search this long at most, in place of the default effort; results may then vary"};

static volatile sig_atomic_t interrupted;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

typedef struct {
    Job job;
    const Technique *technique;
    SolveOptions options;
    Budget budget;
    const char *plan_path;
} Request;

static bool is_for_faults(const Request *request) {
    return request->technique == &technique_for_faults;
}

static bool read_aim(const Arguments *arguments, Request *request, Error *error) {
    if (argument_choice(arguments, &option_for, FOR_COVERAGE) == FOR_COVERAGE)
        return true;
    if (request->technique != technique_named("best"))
        return error_set(error, "--for faults is a technique of its own, so it cannot go with --algorithm %s",
                         request->technique->name);
    if (request->options.objective == MINIMIZE_SIZE)
        return error_set(error,
                         "--for faults weighs tests by their time, so it cannot go with --minimize size");
    request->technique = &technique_for_faults;
    return true;
}

static bool read_request(const Arguments *arguments, Request *request, Error *error) {
    const char *name = argument_value(arguments, request->job == JOB_REDUCE ? &option_reduce_algorithm
                                                                            : &option_prioritize_algorithm);
    request->technique = technique_named(name ? name : "best");
    request->plan_path = argument_value(arguments, &option_plan_output);
    request->options =
        (SolveOptions){.metric = (Metric)argument_choice(arguments, &option_by, BY_RATIO),
                       .objective = (Objective)argument_choice(arguments, &option_minimize, MINIMIZE_TIME),
                       .flat = argument_given(arguments, &option_flat),
                       .interrupted = &interrupted,
                       .progress = progress_line};
    if (request->plan_path && output_is_stdout(request->plan_path) && argument_given(arguments, &option_json))
        return error_set(error, "the plan and --json cannot both go to stdout; give -o a file");
    if (argument_given(arguments, &option_budget) && request->options.objective == MINIMIZE_SIZE)
        return error_set(error, "--budget makes coverage most, so it cannot go with --minimize size");
    if (argument_given(arguments, &option_by) && !request->technique->uses_metric)
        notice("--by has no effect on %s; add --algorithm grd, 2opt, hgs or dgr", request->technique->name);
    return read_aim(arguments, request, error) && argument_budget(arguments, &request->budget, error) &&
           argument_positive_number(arguments, &option_time_limit, &request->options.time_limit_seconds,
                                    error) &&
           argument_integer(arguments, &option_seed, 0, UINT64_MAX, &request->options.seed, error) &&
           check_output_path(arguments, request->plan_path, error);
}

static Answer answer_of(const Request *request, const Input *input, const Solution *solution,
                        double seconds) {
    const SolveOptions *options = &request->options;
    return (Answer){.input = input,
                    .algorithm = request->technique->name,
                    .metric =
                        request->technique->uses_metric ? option_choice(&option_by, options->metric) : NULL,
                    .tests = solution->tests,
                    .count = solution->count,
                    .for_faults = is_for_faults(request),
                    .minimizes_size = options->objective == MINIMIZE_SIZE,
                    .flat = options->flat,
                    .has_budget = options->has_budget,
                    .budget_ns = options->budget_ns,
                    .optimal = solution->optimal,
                    .least_size = solution->least_size,
                    .has_lower_bound = solution->has_lower_bound,
                    .lower_bound = solution->lower_bound,
                    .interrupted = interrupted,
                    .solve_seconds = seconds};
}

/* The notes let explain, report and diff judge the plan as it was made. */
static bool write_plan(const Arguments *arguments, const Request *request, const Answer *answer,
                       Error *error) {
    const Suite *suite = &answer->input->suite;
    Criterion criterion = answer->input->requirements.criterion;
    PlanNote *notes = NEW_ARRAY(PlanNote, arguments->given_count + 4);
    size_t count = 0;
    char *depth = format_string("%u", criterion.depth);
    notes[count++] = (PlanNote){"made-by", arguments->command->name};
    if (answer->for_faults)
        notes[count++] = (PlanNote){"for", "faults"};
    CriterionName kinds = criterion_name(criterion);
    if (!answer->input->is_matrix)
        notes[count++] = (PlanNote){"criterion", kinds.text};
    if (criterion.depth)
        notes[count++] = (PlanNote){"depth", depth};
    if (answer->has_budget)
        notes[count++] = (PlanNote){"budget", argument_value(arguments, &option_budget)};
    for (size_t i = 0; argument_value_at(arguments, &option_keep, i); i++)
        notes[count++] = (PlanNote){"keep", argument_value_at(arguments, &option_keep, i)};
    bool written =
        plan_write(&(PlanDraft){suite, answer->tests, answer->count, NULL, notes, count, NULL, NULL},
                   request->plan_path, error);
    free(depth);
    free(notes);
    return written;
}

/* The trade-off can take longer than the answer, so people get the answer first. */
static void print_answer(const Arguments *arguments, const Request *request, const Solution *solution,
                         Answer *answer) {
    bool json = argument_given(arguments, &option_json);
    if (!json)
        (request->job == JOB_REDUCE ? reduction_print : order_print)(stdout, answer);
    fflush(stdout);
    if (request->job == JOB_REDUCE && !answer->has_budget && !answer->for_faults)
        answer->trade_off = trade_off_of(answer->input, solution, request->options);
    if (request->job == JOB_REDUCE && !answer->for_faults)
        answer->branches = branch_gap_of(answer->input, solution, request->options);
    progress_line("");
    if (json) {
        json_print(stdout, request->job == JOB_REDUCE ? reduction_json(answer) : order_json(answer));
        return;
    }
    trade_off_print(stdout, answer);
    branch_gap_print(stdout, answer);
    if (request->plan_path)
        printf("\nWrote %s; 'coppice run PLAN -- COMMAND' runs it.\n", printable(request->plan_path).text);
    else
        puts("\nAdd -o PLAN to write a plan, or --json to list the tests.");
}

static bool solve_and_print(const Arguments *arguments, Request *request, const Input *input, Error *error) {
    request->options.has_budget = request->budget.given;
    request->options.budget_ns = budget_ns(request->budget, suite_total_cost(&input->suite));
    /* The first Ctrl-C asks for the best so far, and the second ends the process. */
    os_on_first_interrupt(on_interrupt);
    Solution solution;
    double seconds;
    bool done = solve_checked(request->technique, request->job, &input->suite, &request->options, &solution,
                              &seconds, error);
    progress_line("");
    if (!done)
        return false;
    Answer answer = answer_of(request, input, &solution, seconds);
    if (answer.interrupted)
        notice("interrupted: this is the best found so far");
    done = !request->plan_path || write_plan(arguments, request, &answer, error);
    if (done && !(request->plan_path && output_is_stdout(request->plan_path)))
        print_answer(arguments, request, &solution, &answer);
    free(solution.tests);
    return done;
}

int run_solver(const Arguments *arguments, Job job) {
    Request request = {.job = job};
    Input input;
    Error error;
    if (!read_request(arguments, &request, &error) ||
        !argument_input_under(arguments, is_for_faults(&request) ? PATHS_AND_BRANCHES : (Criterion){0},
                              &input, &error))
        return report_bad_input(&error);
    RecordedSuite sites = {0};
    if (is_for_faults(&request) && !input.is_matrix)
        fault_sites_init(&sites, &input);
    request.options.sites = input.is_matrix ? &input.suite : &sites.suite;
    bool done = solve_and_print(arguments, &request, &input, &error);
    recorded_suite_release(&sites);
    input_release(&input);
    return done ? STATUS_OK : report_bad_input(&error);
}
