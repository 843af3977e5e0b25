#pragma once

/* Where `study` writes, and in which formats. */

#include "cli/arguments.h"
#include "study/study.h"

extern const Option option_study_output, option_study_format;

/* Refuses now what could not be written once the study has run, or would replace an input. */
bool study_outputs_check(const Arguments *arguments, const Option *more_inputs, Error *error);

/* Writes each file, and to stdout unless that is one of them. */
bool study_outputs_write(const Arguments *arguments, const Study *study, Error *error);
