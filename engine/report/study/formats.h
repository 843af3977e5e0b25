#pragma once

/* docs/json.md describes what each holds. */

#include "study/study.h"

#include <stdio.h>

void study_write_text(FILE *out, const Study *study);
void study_write_json(FILE *out, const Study *study);
void study_write_csv(FILE *out, const Study *study);
void study_write_html(FILE *out, const Study *study);
