#pragma once

/* Gathers what a fault file says, by name, for the tests of one suite. */

#include "model/faults.h"

#include "model/input.h"

typedef struct {
    const Suite *suite;
    NameTable test_names, class_names, fault_names;
    NameTable unknown_tests, unplaced_faults;
    NameTable aliases;
    IdList alias_tests; /* indexed as the aliases are */
    IdList *by_test, *by_class;
} FaultBuilder;

FaultBuilder fault_builder_start(const Input *input);
bool fault_builder_has_class(const FaultBuilder *builder, Text name);

/* A class in place of a test means that its set-up fails, and with it each of its tests. An empty name
 * means that the file does not say which test fails. */
void fault_builder_add(FaultBuilder *builder, Text test_or_class, Text fault);

void fault_builder_finish(FaultBuilder *builder, Faults *faults);
void fault_builder_release(FaultBuilder *builder);
