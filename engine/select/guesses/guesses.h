#pragma once

/* What select infers from class files where a recording has not observed what tests share. */

#include "select/rules/rules.h"

/* What reflection, containers and conventions may make of a changed declaration. */
void guess_at_declaration(Impact *impact, const Change *change, uint32_t cause);

/* Marks whatever could notice the class: its users, those of the classes that it annotates, and reflection on
 * it. */
void guess_users_of_class(Impact *impact, uint32_t class_index, uint32_t cause);

/* Follows the fields in which one test may leave a changed value for another. */
void guess_at_stores(Impact *impact);
