#pragma once

/* Takes the time of class loading off the clock of the scope that happened to need the classes first. */

#include "record/recorder.h"

/* The scope whose clock is running on this thread, or 0. It runs no Java code, so any JVMTI event may ask. */
uint32_t scope_running_here(Recorder *recorder);

/* Takes away and gives the time since the scope's last lap. A lap above `longest_ns`, not counting its wait
 * for a processor, was the scope's own work and gives 0. */
int64_t scope_take_lap(Recorder *recorder, uint32_t scope, int64_t longest_ns);

/* An id for a batch of classes, among those of scopes. Used records may name it before its own is written. */
uint32_t recorder_new_loading(Recorder *recorder);
void recorder_add_loading(Recorder *recorder, const LoadingRecord *loading);
