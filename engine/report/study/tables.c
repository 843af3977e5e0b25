#include "report/study/tables.h"

#include "solve/techniques.h"
#include "support/human.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_DIFFERENCE 9
#define AVERAGES_NOTE                                                                                        \
    "RFFT and RFFS: the share of the time and of the tests that a reduction saves.\n"                        \
    "CE, coverage effectiveness: how soon an order covers the requirements, as listed and as JUnit would "   \
    "run it.\n"                                                                                              \
    "best by time is the default; size is reduce --minimize size, and flat is prioritize --flat."

static void put_owned(StudyTable *table, char *text) {
    RESERVE(table->cells, table->capacity, table->cell_count + 1);
    table->cells[table->cell_count++] = text;
}

static void put(StudyTable *table, const char *text) {
    put_owned(table, copy_string(text));
}

static void put_headers(StudyTable *table, const char *const *headers) {
    for (; *headers; headers++, table->column_count++)
        put(table, *headers);
}
#define PUT_HEADERS(table, ...) put_headers((table), (const char *const[]){__VA_ARGS__, NULL})

static void put_count(StudyTable *table, uint32_t count) {
    put(table, count ? human_count(count).text : "-");
}

static void put_contender(StudyTable *table, const Contender *contender) {
    put(table, contender->technique);
    put(table, contender->by);
}

static void put_measure(StudyTable *table, Measure measure, double value) {
    if (isnan(value))
        put(table, "-");
    else if (measure >= MEASURE_FIRST_FAILURE)
        put(table, human_duration(llround(value * 1e6)).text);
    else
        put_owned(table, format_string("%.3f", value));
}

static void inputs_table(const Study *study, StudyTable *table) {
    *table = (StudyTable){"inputs", "Inputs", .text_columns = 1};
    PUT_HEADERS(table, "Input", "Tests", "Requirements", "Time");
    for (uint32_t i = 0; i < study->input_count; i++) {
        const StudyInput *input = &study->inputs[i];
        put(table, input->name);
        put(table, human_count(input->test_count).text);
        put(table, human_count(input->requirement_count).text);
        put(table, human_duration(input->cost_ns + input->shared_ns).text);
    }
}

static void refusals_table(const Study *study, StudyTable *table) {
    *table = (StudyTable){"refusals", "Not run", "These are left out of the technique's averages and counts.",
                          .text_columns = 4};
    PUT_HEADERS(table, "Input", "Technique", "By", "Reason");
    for (uint32_t i = 0; i < study->input_count; i++) {
        for (uint32_t c = 0; c < study->contender_count; c++) {
            if (!study->inputs[i].results[c].refusal)
                continue;
            put(table, study->inputs[i].name);
            put_contender(table, &study->contenders[c]);
            put(table, study->inputs[i].results[c].refusal);
        }
    }
}

static void techniques_table(const Study *study, StudyTable *table) {
    *table =
        (StudyTable){"techniques", "Techniques",
                     "By says what a greedy choice prefers: the least cost, the most new coverage, or the "
                     "best ratio of the two.",
                     .text_columns = 2};
    PUT_HEADERS(table, "Technique", "What it is");
    for (uint32_t c = 0; c < study->contender_count; c++) {
        const char *name = study->contenders[c].technique;
        if (c > 0 && strcmp(name, study->contenders[c - 1].technique) == 0)
            continue;
        put(table, name);
        put(table, technique_named(name)->summary);
    }
}

/* The best average among the contenders that are listed; NAN if none has one. */
static double best_average(const Study *study, Measure measure) {
    double best = NAN;
    for (uint32_t c = 0; c < study->contender_count; c++)
        if (study->contenders[c].role != ROLE_VARIANT)
            best = (measure >= MEASURE_FIRST_FAILURE ? fmin : fmax)(best, study_average(study, c, measure));
    return best;
}

static bool wins(const Study *study, uint32_t contender, Measure measure) {
    const double rounding = 1e-9;
    return study->contenders[contender].role != ROLE_VARIANT &&
           fabs(study_average(study, contender, measure) - best_average(study, measure)) < rounding;
}

static void put_winners(StudyTable *table, const Study *study, Measure measure) {
    char *names = NULL;
    for (uint32_t c = 0; c < study->contender_count; c++) {
        if (!wins(study, c, measure))
            continue;
        const Contender *winner = &study->contenders[c];
        char *longer = format_string("%s%s%s%s%s", names ? names : "", names ? ", " : "", winner->technique,
                                     *winner->by ? " by " : "", winner->by);
        free(names);
        names = longer;
    }
    put_owned(table, names ? names : copy_string("-"));
}

static void winners_table(const Study *study, StudyTable *table) {
    static const char *const aims[MEASURE_COUNT] = {[MEASURE_RFFT] = "Saves most time",
                                                    [MEASURE_RFFS] = "Saves most tests",
                                                    [MEASURE_CE] = "Covers soonest",
                                                    [MEASURE_CE_AS_RUN] = "Covers soonest under JUnit",
                                                    [MEASURE_FAULTS_KEPT] = "Keeps most faults",
                                                    [MEASURE_APFD] = "Finds faults in fewest tests",
                                                    [MEASURE_APFDC] = "Finds faults in least time",
                                                    [MEASURE_FIRST_FAILURE] = "Fails soonest",
                                                    [MEASURE_MEAN_FAILURE] = "Finds a fault soonest"};
    *table = (StudyTable){"winners", "Winners", "By the averages below; all that tie are named.",
                          .text_columns = 4};
    PUT_HEADERS(table, "Aim", "Measure", "Average", "Winner");
    for (Measure measure = 0; measure < study_measure_limit(study); measure++) {
        put(table, aims[measure]);
        put(table, measure_names[measure].label);
        put_measure(table, measure, best_average(study, measure));
        put_winners(table, study, measure);
    }
}

static void averages_table(const Study *study, StudyTable *table) {
    *table = (StudyTable){"averages", "Averages", AVERAGES_NOTE, .text_columns = 2};
    if (study->has_faults)
        table->note = AVERAGES_NOTE
            "\nFaults kept is the reduction's share; the columns after it score the order as run.";
    PUT_HEADERS(table, "Technique", "By");
    for (Measure measure = 0; measure < study_measure_limit(study); measure++)
        PUT_HEADERS(table, measure_names[measure].label);
    for (uint32_t c = 0; c < study->contender_count; c++) {
        if (study->contenders[c].role == ROLE_VARIANT)
            continue;
        put_contender(table, &study->contenders[c]);
        for (Measure measure = 0; measure < study_measure_limit(study); measure++) {
            if (wins(study, c, measure))
                id_list_push(&table->winners, (uint32_t)table->cell_count);
            put_measure(table, measure, study_average(study, c, measure));
        }
    }
}

static void put_losses(StudyTable *table, const Study *study, uint32_t contender, const char *baseline) {
    char *names = NULL;
    for (uint32_t i = 0; i < study->input_count; i++) {
        if (!study_loses_to(study, i, contender, baseline))
            continue;
        char *longer = format_string("%s%s%s", names ? names : "", names ? ", " : "", study->inputs[i].name);
        free(names);
        names = longer;
    }
    put_owned(table, names ? names : copy_string("-"));
}

static void losses_table(const Study *study, StudyTable *table) {
    *table =
        (StudyTable){"losses", "Against the baselines",
                     "The inputs on which an order has a lower CE than the reversed or the original one.",
                     .text_columns = 4};
    PUT_HEADERS(table, "Technique", "By", "Loses to reversed", "Loses to original");
    for (uint32_t c = 0; c < study->contender_count; c++) {
        if (!study->contenders[c].prioritizes || study->contenders[c].role == ROLE_BASELINE)
            continue;
        put_contender(table, &study->contenders[c]);
        put_losses(table, study, c, "reversed");
        put_losses(table, study, c, "original");
    }
}

/* The slides know no costs, so their comparisons are of the techniques that ignore them. */
static bool aims_at_size(const Contender *contender) {
    return contender->reduces &&
           (!*contender->by || strcmp(contender->by, "coverage") == 0 || strcmp(contender->by, "size") == 0);
}

static void sizes_table(const Study *study, StudyTable *table) {
    *table = (StudyTable){"sizes", "Sizes against DGR",
                          "On how many inputs a reduction keeps that many more tests than dgr by coverage.",
                          .text_columns = 2};
    PUT_HEADERS(table, "Technique", "By", "Fewer", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ">9");
    for (uint32_t c = 0; c < study->contender_count; c++) {
        if (!aims_at_size(&study->contenders[c]) || c == study_contender(study, "dgr", "coverage"))
            continue;
        uint32_t counts[LARGEST_DIFFERENCE + 3] = {0};
        for (uint32_t i = 0; i < study->input_count; i++) {
            int64_t more = study_size_over_dgr(study, i, c);
            if (result_did(&study->inputs[i].results[c], TASK_REDUCE))
                counts[more < 0 ? 0 : 1 + (more > LARGEST_DIFFERENCE ? LARGEST_DIFFERENCE + 1 : more)]++;
        }
        put_contender(table, &study->contenders[c]);
        for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
            put_count(table, counts[i]);
    }
}

static void optimality_table(const Study *study, StudyTable *table) {
    *table = (StudyTable){"optimality", "Reductions of the least size",
                          "On how many inputs a reduction has a size that some technique proved the least.",
                          .text_columns = 2};
    PUT_HEADERS(table, "Technique", "By", "Least", "Not least", "Unknown", "Proved it itself");
    for (uint32_t c = 0; c < study->contender_count; c++) {
        if (!aims_at_size(&study->contenders[c]))
            continue;
        Optimality counts = study_optimality(study, c);
        put_contender(table, &study->contenders[c]);
        put_count(table, counts.least);
        put_count(table, counts.not_least);
        put_count(table, counts.unknown);
        put_count(table, counts.proved);
    }
}

static void times_table(const Study *study, StudyTable *table) {
    *table = (StudyTable){"times", "Run times", "The median and the longest of all trials on all inputs.",
                          .text_columns = 2};
    PUT_HEADERS(table, "Technique", "By", "Reduce", "Longest", "Prioritize", "Longest");
    for (uint32_t c = 0; c < study->contender_count; c++) {
        if (study->contenders[c].role == ROLE_BASELINE)
            continue;
        put_contender(table, &study->contenders[c]);
        for (Task task = TASK_REDUCE; task <= TASK_PRIORITIZE; task++) {
            Spread spread = study_run_times(study, c, task);
            put(table, spread.count ? human_duration(spread.median).text : "-");
            put(table, spread.count ? human_duration(spread.most).text : "-");
        }
    }
}

bool study_table_at(const Study *study, size_t index, StudyTable *table) {
    static void (*const makers[])(const Study *, StudyTable *) = {
        inputs_table, techniques_table, refusals_table,   winners_table, averages_table,
        losses_table, sizes_table,      optimality_table, times_table};
    if (index >= sizeof makers / sizeof *makers)
        return false;
    makers[index](study, table);
    return true;
}

void study_table_release(StudyTable *table) {
    for (size_t i = 0; i < table->cell_count; i++)
        free(table->cells[i]);
    free(table->cells);
    id_list_release(&table->winners);
    *table = (StudyTable){0};
}
