#pragma once

/* What the rules about shared state have in common. */

#include "select/impact/impact.h"

/* Many tests changed it, and only where it holds objects softly or weakly. */
bool state_is_pool(const Impact *impact, uint32_t subject);

/* A pool, or a static field that very many tests read, that none assigned, and that changed only in methods
 * which other tests ran without changing it. What it holds is taken to be made on demand. */
bool state_fills_itself(const Impact *impact, uint32_t subject);

/* The methods below which such state is filled. The caller releases the set. */
IdSet state_fillers(const Impact *impact, uint32_t subject);

/* Whether an actor ran the method and read the subject, and did not write it. */
bool state_was_left_by(const Impact *impact, uint32_t method, uint32_t subject);

/* The subjects whose readers see a write to this one: itself, a file's other views, a property and all
 * properties. The caller releases the list. */
IdList state_views(const Impact *impact, uint32_t subject);

/* A library keeps a default of the network in its clients, so one that may differ counts as a changed input.
 * Does nothing for other state. */
void state_reach_libraries(Impact *impact, uint32_t subject, uint32_t cause);

/* Marks the readers of a subject, which `how` describes as in "which ... may have changed". */
void state_mark_readers(Impact *impact, uint32_t subject, Modules modules, uint32_t cause, const char *how);

/* Between the graph's fields and the recording's subjects; NO_SUBJECT or NOT_IN_GRAPH if there is none. */
uint32_t state_of_field(const Impact *impact, uint32_t field);
uint32_t state_field(const Impact *impact, uint32_t subject);

/* Whether the actor is the initializer of the field's own class, which comes before every other user. */
bool state_is_initialized_by(const Impact *impact, uint32_t subject, const Actor *actor);
