#pragma once

/* What a command's REC... operands hold: recordings under a criterion, or one matrix. */

#include "model/recorded_suite.h"

typedef struct {
    char *label; /* the paths that it was loaded from, for messages */
    Suite suite;
    bool is_matrix;
    NameTable words;           /* a matrix's requirements, indexed as the suite's are */
    Recording recording;       /* the rest is zeroed for a matrix */
    Requirements requirements; /* holds the criterion */
    uint32_t *keys;            /* each requirement's key in `requirements`, ascending */
} Input;

/* Makes the suite from the recording, in place of any earlier one. */
void input_apply_criterion(Input *input, Criterion criterion);

/* The recording's suite under another criterion, with the same tests pinned. */
void input_suite_under(const Input *input, Criterion criterion, RecordedSuite *other);

void input_release(Input *input);

/* A matrix's word, or frames split by ';'. The caller frees it. */
char *input_requirement_name(const Input *input, uint32_t requirement);

/* That of the criterion, or "requirement" for a matrix. */
const char *input_requirement_noun(const Input *input);
