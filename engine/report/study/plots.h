#pragma once

/* The page's pictures, as inline SVG that needs no script. study.html gives their classes a look. */

#include "study/study.h"

#include <stdio.h>

/* A panel for each input: the measure by technique and metric. */
void plot_scatter(FILE *out, const Study *study, Measure measure);
/* For each input, a panel for each metric: coverage over time. */
void plot_curves(FILE *out, const Study *study);
void plot_run_times(FILE *out, const Study *study, Task task);
void plot_tree(FILE *out, const Study *study, Measure measure);
