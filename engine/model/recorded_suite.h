#pragma once

#include "model/requirements.h"
#include "model/suite.h"

/* A recording under a criterion. The suite's tests have the indexes of the recording's. */
typedef struct {
    Suite suite;
    Requirements requirements;
    uint32_t *keys; /* each requirement's key, ascending */
} RecordedSuite;

/* Borrows the recording's tree. */
void recorded_suite_init(RecordedSuite *recorded, const Recording *recording, Criterion criterion);
void recorded_suite_release(RecordedSuite *recorded);

/* Why a test must run whatever it covers, from its own history and that of the classes around it. */
KeepReason recorded_keep_reason(const Recording *recording, const Scope *test);

typedef struct {
    bool own_only;    /* not those of the classes around it */
    bool passed_only; /* a set-up that failed ran its paths, but cannot stand for them */
} Setups;

/* The keys that the set-up of a class, which may be NULL, covered every time. The caller releases them. */
IdSet recorded_setup_keys(const Recording *recording, const Scope *class, Requirements *requirements,
                          Setups which);

/* A plan keeps such tests, since no path stands for them. In a baseline their other observations do. */
void suite_trust_tests_without_production_code(Suite *suite, const Recording *recording);
