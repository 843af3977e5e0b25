#pragma once

/* What the rules about shared state have in common. */

#include "select/impact/impact.h"

/* Many tests changed it, and only where it holds objects softly or weakly. */
bool state_is_pool(const Impact *impact, uint32_t subject);

/* The subjects whose readers see a write to this one: itself, a file's other views, a property and all
 * properties. The caller releases the list. */
IdList state_views(const Impact *impact, uint32_t subject);

/* Marks the readers of a subject, which `how` describes as in "which ... may have changed". */
void state_mark_readers(Impact *impact, uint32_t subject, Modules modules, uint32_t cause, const char *how);

uint32_t state_of_field(const Impact *impact, uint32_t field);
