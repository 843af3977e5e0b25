#include "report/study/formats.h"
#include "support/csv_field.h"

#include <math.h>

static void write_number(FILE *out, double value) {
    fputc(',', out);
    if (!isnan(value))
        fprintf(out, "%.15g", value);
}

static void write_row(FILE *out, const Study *study, uint32_t index, uint32_t contender) {
    const StudyInput *input = &study->inputs[index];
    const StudyResult *result = &input->results[contender];
    csv_field_write(out, input->name);
    fprintf(out, ",%s,%s,%u,%u", study->contenders[contender].technique, study->contenders[contender].by,
            input->test_count, input->requirement_count);
    write_number(out, (double)input->cost_ns / 1e6);
    bool reduced = result_did(result, TASK_REDUCE);
    write_number(out, reduced ? (double)result->reduced_size : NAN);
    write_number(out, reduced ? (double)result->reduced_cost_ns / 1e6 : NAN);
    write_number(out, reduced ? (double)study_size_over_dgr(study, index, contender) : NAN);
    fputs(result->proved_least_size ? ",yes" : ",", out);
    for (Task task = TASK_REDUCE; task <= TASK_PRIORITIZE; task++)
        write_number(
            out, result_did(result, task) ? (double)timings_spread(result->timings[task]).median / 1e6 : NAN);
    for (Measure measure = 0; measure < study_measure_limit(study); measure++)
        write_number(out, result->measures[measure]);
    fputc('\n', out);
}

void study_write_csv(FILE *out, const Study *study) {
    fputs("input,algorithm,by,total_tests,requirements,total_cost_ms,reduced_tests,reduced_cost_ms,"
          "tests_over_dgr,least_size,reduce_ms,prioritize_ms",
          out);
    for (Measure measure = 0; measure < study_measure_limit(study); measure++)
        fprintf(out, ",%s", measure_names[measure].key);
    fputc('\n', out);
    for (uint32_t i = 0; i < study->input_count; i++) {
        for (uint32_t c = 0; c < study->contender_count; c++)
            write_row(out, study, i, c);
    }
}
