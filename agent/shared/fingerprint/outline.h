#pragma once

/* A jar's outline is what shows of it to a test that uses none of its classes and asks for none of its files:
 * which packages and files it has, and the services that it offers. Versions of a library often share one. */

#include "fingerprint/entries.h"

enum { NO_OUTLINE = 0 };

/* Starts zeroed. */
typedef struct {
    uint64_t files;
    Buffer packages; /* their hashes, with repeats */
    bool has_unnamed_package;
} OutlineBuilder;

void outline_add(OutlineBuilder *builder, const Entry *entry);

/* Releases the builder. NO_OUTLINE if a class has no package, or if there is no memory. */
uint64_t outline_finish(OutlineBuilder *builder);

/* The name under which a loader finds an entry, which may be meant for later JDKs. */
Text entry_public_name(Text name);

/* Whether the outline covers the contents of the file with that public name, and not only its presence. */
bool outline_covers_contents(Text name);
