#pragma once

/* A method's instructions as steps: those that do something. A goto and JaCoCo's code only lead on to a
 * step. Steps that always run one after another, under the same handlers, are a block. */

#include "flow/jacoco.h"

#define NO_STEP UINT32_MAX

typedef struct {
    uint16_t onward; /* of what is no step: where it leads */
    uint16_t block;  /* of a step */
    uint16_t line;
    bool is_step, leads_on, starts_block;
} StepMark;

typedef struct {
    const Code *code;
    JacocoProbes jacoco;
    StepMark *marks; /* by offset, up to and including the length */
    uint32_t block_count;
    const char *problem;
} Steps;

/* Sets `problem` if it cannot be done. Release the steps either way. */
void steps_find(Steps *steps, const ClassFile *class_file, const Member *method, const Code *code);
void steps_release(Steps *steps);

/* The step that runs when control gets to this offset. If there is none, it sets `problem` and gives 0. */
uint32_t step_reached(Steps *steps, int64_t offset);

/* The first step that lies at or after this offset, or NO_STEP. */
uint32_t step_from(const Steps *steps, uint32_t offset);

/* Walks a switch's cases, the default first. Starts zeroed. */
typedef struct {
    Cursor rest;
    bool started, is_default;
    int32_t key;
    int64_t target;
} SwitchCase;

bool switch_next_case(const Instruction *instruction, SwitchCase *current);
