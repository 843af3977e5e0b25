#pragma once

/* The branches that scopes took. */

#include "flow/implied.h"
#include "record/recorder.h"

/* From now on classes get branch probes. Only while the JVM starts. */
void recorder_follow_branches(Recorder *recorder);
bool recorder_follows_branches(const Recorder *recorder);

/* Gives the id of the method's first branch, or 0 if there is no room. */
uint32_t recorder_add_branches(Recorder *recorder, uint32_t method, const CodeBlocks *blocks,
                               const Implication *implications);

/* One more than the last id that was given. */
uint32_t recorder_end_of_branches(Recorder *recorder);

/* The method runs without branch probes, so each scope that enters it is marked. */
void recorder_miss_branches(Recorder *recorder, uint32_t method);

/* Adds the branches that these imply too. Scope 0 is the one that threads share; if several could own those
 * threads, each gets the branches and is marked. */
void scope_took_branches(Recorder *recorder, uint32_t scope, const uint32_t *ids, uint32_t count);
