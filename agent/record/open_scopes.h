#pragma once

/* The list of open scopes, their clocks and their ends. Callers hold the recorder's lock. */

#include "record/state.h"

/* Pauses the parent's clock. Gives NULL if there is no memory. */
Scope *new_scope(Recorder *recorder, uint32_t parent);
void close_scope(Recorder *recorder, Scope *scope);
void close_all_scopes(Recorder *recorder);

Scope *enclosing_class(Recorder *recorder, uint32_t id);
void choose_shared_scope(Recorder *recorder);

/* Writes what has run outside every scope, if anything has. */
void write_outside(Recorder *recorder);

/* Both take NULL. */
void pause_clock(Scope *scope);
void resume_clock(Scope *scope);
