#include "cli/inputs.h"
#include "import/fault_file.h"
#include "model/former_names.h"
#include "model/plans.h"
#include "report/evaluation_output.h"

#include <stdlib.h>

static const Option option_faults = {
    .name = "faults",
    .value = "FILE",
    .help = "A test,faults CSV, or PIT's mutations.xml with the full mutation matrix",
    .required = true};

static bool check_plan_fits(const char *path, const Plan *plan, const Input *input, Error *error) {
    for (uint32_t i = 0; i < input->suite.test_count; i++)
        if (plan_entry_of_test(plan, &input->suite.tests[i]))
            return true;
    return plan->tests.count == 0 ||
           error_set(error, "%s: it names none of the tests in %s", path, input->label);
}

static bool evaluate(const Arguments *arguments, const Plan *plan, const Input *input, Error *error) {
    uint64_t seed = 1;
    Faults faults = {0};
    bool done = argument_integer(arguments, &option_seed, 0, UINT64_MAX, &seed, error) &&
                check_plan_fits(arguments->operands[0], plan, input, error) &&
                faults_read(argument_value(arguments, &option_faults), input, &faults, error);
    if (done) {
        uint32_t count, *tests = plan_tests_to_run(plan, &input->suite, &count);
        Evaluation evaluation = evaluate_plan(tests, count, &input->suite, &faults, seed);
        free(tests);
        if (argument_given(arguments, &option_json))
            json_print(stdout, evaluation_json(&evaluation));
        else
            evaluation_print(stdout, &evaluation);
        evaluation_release(&evaluation);
    }
    faults_release(&faults);
    return done;
}

static int run_evaluate(const Arguments *arguments) {
    Error error;
    Plan plan;
    Input input;
    if (!plan_read(&plan, arguments->operands[0], &error))
        return report_bad_input(&error);
    bool done = argument_input(arguments, 1, NULL, &input, &error);
    if (done) {
        done = evaluate(arguments, &plan, &input, &error);
        input_release(&input);
    }
    plan_release(&plan);
    return done ? STATUS_OK : report_bad_input(&error);
}

const Command command_evaluate = {
    .name = "evaluate",
    .rank = 110,
    .summary = "Measure which known faults a plan finds, and how soon",
    .usage = "PLAN [REC...] --faults FILE [OPTION]...",
    .description =
        "Scores the plan, in the order in which JUnit would run it, against a list of which tests fail for "
        "which faults. Beside it stand the original order, random choices and the fastest tests first, "
        "each cut to the plan's time. No test is run.\n" REC_HELP,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options = OPTIONS(&option_faults, &option_seed, &option_json),
    .examples =
        EXAMPLES({"coppice evaluate fast.plan --faults target/pit-reports/mutations.xml",
                  "Which of PIT's mutants a reduced suite would miss"},
                 {"coppice evaluate order.plan matrix.csv --faults faults.csv", "The same from two tables"}),
    .run = run_evaluate,
};
