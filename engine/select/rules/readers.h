#pragma once

/* Who read a subject, and through which library. */

#include "select/impact/impact.h"

bool name_is_in_package(const char *class_name, const char *package);

/* The test framework or the build tool read it for itself. */
bool site_is_runners(const Site *site);

/* Whether libraries read the subject, and only those that pass. */
bool read_only_by(const Impact *impact, uint32_t subject, bool (*passes)(const Site *site));

/* Marks the actors that belong to one of the modules. It makes the cause only if one of them has none yet. */
void mark_actors(Impact *impact, const IdList *actors, Modules modules, uint32_t cause,
                 const char *link_format, ...) __attribute__((format(printf, 5, 6)));

/* A file, a resource or a class differs from what its readers saw. */
void mark_input(Impact *impact, uint32_t subject, Modules modules, uint32_t cause);

/* Whether the change can show to a scanner that reads only the declarations of classes. */
bool change_shows_to_scanner(const Impact *impact, const Change *change);
bool site_is_scanners(const Site *site);

/* The changed file's path in its location, such as com/acme/Cart.class. The caller frees it. */
char *change_entry_name(const Change *change);
