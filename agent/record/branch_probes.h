#pragma once

/* Puts a store on each branch that no other implies. */

#include "fingerprint/constants.h"
#include "record/recorder.h"
#include "rewrite/probes.h"

typedef struct {
    Recorder *recorder;
    Constants constants; /* of the class that is being rewritten */
} BranchProber;

/* An Observer's `insert`, whose data is a BranchProber. */
void insert_branch_probes(CodeEdit *edit, const Probe *probe, void *prober);
