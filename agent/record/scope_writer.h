#pragma once

/* Turns a finished scope into records. Callers hold the recorder's lock. */

#include "record/state.h"

/* These append to the journal, with the methods and nodes that the record needs ahead of it. */
void write_scope_end(Recorder *recorder, Scope *scope, int64_t waited_ns);
void write_initializer_end(Recorder *recorder, Scope *scope);

/* Appends the method's record, unless the file has it. */
void define_method(Recorder *recorder, uint32_t id);
