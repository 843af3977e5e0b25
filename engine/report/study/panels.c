/* The small pictures that repeat for each input. Both kinds run from 0 to 1 upwards. */

#include "report/study/plots.h"
#include "support/template.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 260, HEIGHT = 190, LEFT = 32, RIGHT = 244, TOP = 10, BOTTOM = 166 };

static const char *const metrics[] = {"cost", "coverage", "ratio"};
static const char *const marks[] = {"m-4-4h8v8h-8z", "m0-5l5 9h-10z",
                                    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0"};
enum { METRIC_COUNT = 3 };

static double x_of(double share) {
    return LEFT + share * (RIGHT - LEFT);
}

static double y_of(double share) {
    return BOTTOM - share * (BOTTOM - TOP);
}

static void begin_panel(FILE *out, const char *name, const char *subject) {
    fputs("<figure><figcaption><b>", out);
    html_write_text(out, name);
    fprintf(out, "</b> %s</figcaption>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"", subject,
            WIDTH, HEIGHT);
    html_write_text(out, name);
    fprintf(out, " %s\">\n", subject);
    for (int quarter = 0; quarter <= 4; quarter++) {
        double y = y_of(quarter / 4.0);
        fprintf(out,
                "<path class=\"grid\" d=\"M%d %.1fH%d\"/><text class=\"end\" x=\"%d\" y=\"%.1f\">%g</text>\n",
                LEFT, y, RIGHT, LEFT - 5, y + 4, quarter / 4.0);
    }
}

static void label_x(FILE *out, double share, const char *label) {
    fprintf(out, "<text class=\"middle\" x=\"%.1f\" y=\"%d\">%s</text>\n", x_of(share), BOTTOM + 17, label);
}

static bool is_paper_by(const Contender *contender, int metric) {
    return contender->role == ROLE_PAPER && strcmp(contender->by, metrics[metric]) == 0;
}

static void draw_marks(FILE *out, const Study *study, const StudyInput *input, Measure measure, int metric) {
    uint32_t techniques = 0, slot = 0;
    for (uint32_t c = 0; c < study->contender_count; c++)
        techniques += is_paper_by(&study->contenders[c], metric);
    for (uint32_t c = 0; c < study->contender_count; c++) {
        const Contender *contender = &study->contenders[c];
        if (!is_paper_by(contender, metric))
            continue;
        double centre = (slot++ + 0.5) / techniques, value = input->results[c].measures[measure];
        if (metric == 0)
            label_x(out, centre, contender->technique);
        if (!isnan(value))
            fprintf(out,
                    "<path class=\"mark by-%s\" d=\"M%.1f %.1f%s\"><title>%s by %s: %.3f</title></path>\n",
                    contender->by, x_of(centre) + (metric - 1) * 12, y_of(value), marks[metric],
                    contender->technique, contender->by, value);
    }
}

void plot_scatter(FILE *out, const Study *study, Measure measure) {
    static const char *const aims[] = {
        [MEASURE_RFFT] = "time", [MEASURE_RFFS] = "size", [MEASURE_CE] = "flat"};
    uint32_t best = study_contender(study, "best", aims[measure]);
    for (uint32_t i = 0; i < study->input_count; i++) {
        const StudyInput *input = &study->inputs[i];
        begin_panel(out, input->name, measure_names[measure].label);
        double value = input->results[best].measures[measure];
        if (!isnan(value))
            fprintf(out, "<path class=\"line of-best\" d=\"M%d %.1fH%d\"><title>best: %.3f</title></path>\n",
                    LEFT, y_of(value), RIGHT, value);
        for (int metric = 0; metric < METRIC_COUNT; metric++)
            draw_marks(out, study, input, measure, metric);
        fputs("</svg></figure>\n", out);
    }
}

static void draw_curve(FILE *out, const Contender *contender, const StudyResult *result) {
    if (!result_did(result, TASK_PRIORITIZE))
        return;
    fprintf(out, "<path class=\"line of-%s\" d=\"M%d %d", contender->technique, LEFT, BOTTOM);
    for (uint32_t i = 0; i < result->curve_length; i++)
        fprintf(out, "H%.1fV%.1f", x_of(result->curve[i].time), y_of(result->curve[i].covered));
    fprintf(out, "H%d\"><title>%s: CE %.3f</title></path>\n", RIGHT, contender->technique,
            result->measures[MEASURE_CE]);
}

static void draw_curves(FILE *out, const Study *study, const StudyInput *input, int metric) {
    char subject[32];
    snprintf(subject, sizeof subject, "by %s", metrics[metric]);
    begin_panel(out, input->name, subject);
    label_x(out, 0, "0");
    label_x(out, 0.5, "50% of the time");
    label_x(out, 1, "100%");
    uint32_t original = study_contender(study, "original", ""), best = study_contender(study, "best", "flat");
    draw_curve(out, &study->contenders[original], &input->results[original]);
    for (uint32_t c = 0; c < study->contender_count; c++) {
        if (is_paper_by(&study->contenders[c], metric))
            draw_curve(out, &study->contenders[c], &input->results[c]);
    }
    draw_curve(out, &study->contenders[best], &input->results[best]);
    fputs("</svg></figure>\n", out);
}

void plot_curves(FILE *out, const Study *study) {
    for (uint32_t i = 0; i < study->input_count; i++) {
        for (int metric = 0; metric < METRIC_COUNT; metric++)
            draw_curves(out, study, &study->inputs[i], metric);
    }
}
