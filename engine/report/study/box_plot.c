#include "report/study/plots.h"
#include "support/human.h"

#include <math.h>

enum { WIDTH = 540, LEFT = 165, RIGHT = 515, ROW = 20, AXIS = 24 };

/* Logarithmic, between two powers of ten of nanoseconds. */
typedef struct {
    int low, high;
} Scale;

static double decades(int64_t ns) {
    return log10(fmax((double)ns, 1000));
}

static double x_of(Scale scale, double power) {
    return LEFT + (power - scale.low) / (scale.high - scale.low) * (RIGHT - LEFT);
}

static void draw_axis(FILE *out, Scale scale, int bottom) {
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    for (int power = scale.low; power <= scale.high; power++) {
        int unit = (power >= 3) + (power >= 6) + (power >= 9);
        double x = x_of(scale, power);
        fprintf(out,
                "<path class=\"grid\" d=\"M%.1f 0V%d\"/><text class=\"middle\" x=\"%.1f\" y=\"%d\">%g "
                "%s</text>\n",
                x, bottom, x, bottom + 16, pow(10, power - 3 * unit), units[unit]);
    }
}

static void draw_box(FILE *out, const Contender *contender, Spread spread, Scale scale, int y) {
    double lower = x_of(scale, decades(spread.lower_quartile)),
           upper = x_of(scale, decades(spread.upper_quartile));
    fprintf(out, "<g><title>median %s, from %s to %s, %s</title>", human_duration(spread.median).text,
            human_duration(spread.least).text, human_duration(spread.most).text,
            human_plural(spread.count, "trial").text);
    fprintf(out, "<text class=\"end\" x=\"%d\" y=\"%d\">%s %s</text>", LEFT - 8, y + 4, contender->technique,
            contender->by);
    fprintf(out, "<path class=\"stroke\" d=\"M%.1f %dv8m0-4H%.1fm0-4v8\"/>",
            x_of(scale, decades(spread.least)), y - 4, x_of(scale, decades(spread.most)));
    fprintf(out, "<rect class=\"box\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"12\"/>", lower, y - 6,
            upper - lower);
    fprintf(out, "<circle class=\"median\" cx=\"%.1f\" cy=\"%d\" r=\"3\"/></g>\n",
            x_of(scale, decades(spread.median)), y);
}

void plot_run_times(FILE *out, const Study *study, Task task) {
    double low = decades(INT64_MAX), high = decades(0);
    int bottom = 0;
    for (uint32_t c = 0; c < study->contender_count; c++) {
        Spread spread = study_run_times(study, c, task);
        if (spread.count == 0)
            continue;
        low = fmin(low, decades(spread.least));
        high = fmax(high, decades(spread.most));
        bottom += ROW;
    }
    Scale scale = {(int)fmin(low, high), (int)high + 1};
    fprintf(out,
            "<figure><figcaption><b>Time to %s</b></figcaption>\n"
            "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Box plots of the time to %s\">\n",
            task_names[task], WIDTH, bottom + AXIS, task_names[task]);
    draw_axis(out, scale, bottom);
    int y = ROW / 2;
    for (uint32_t c = 0; c < study->contender_count; c++) {
        Spread spread = study_run_times(study, c, task);
        if (spread.count > 0) {
            draw_box(out, &study->contenders[c], spread, scale, y);
            y += ROW;
        }
    }
    fputs("</svg></figure>\n", out);
}
