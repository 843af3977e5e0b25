#pragma once

/* JaCoCo rewrites a class before the agent sees it. These find what it added, so that a method has the
 * blocks of its class file all the same. */

#include "classfile/instructions.h"

/* All zero for a method without JaCoCo's probes. */
typedef struct {
    uint32_t prologue_length;
    uint32_t array_slot;
    uint32_t added_slots; /* by which the locals above the array moved */
} JacocoProbes;

JacocoProbes jacoco_find(const ClassFile *class_file, const Member *method, const Code *code);

/* The length of JaCoCo's code that starts at this instruction, or 0. */
uint32_t jacoco_code_at(const JacocoProbes *probes, const Code *code, const Instruction *instruction);

static inline uint32_t jacoco_original_slot(const JacocoProbes *probes, uint32_t slot) {
    return slot > probes->array_slot ? slot - probes->added_slots : slot;
}
