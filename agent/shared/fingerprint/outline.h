#pragma once

/* A jar's outline is what shows of it to a test that uses none of its classes and asks for none of its files:
 * which files other than classes it has, and the services that it offers. Versions of a library often share
 * one. The directories of its classes go with it, since the jar may be gone when another takes its place. */

#include "fingerprint/entries.h"

enum { NO_OUTLINE = 0 };

/* Starts zeroed. */
typedef struct {
    uint64_t files, last_package;
    Buffer directories; /* their keys, with repeats */
    bool has_unnamed_package;
} OutlineBuilder;

void outline_add(OutlineBuilder *builder, const Entry *entry);

/* Releases the builder, and appends each directory's key once, as a u32. NO_OUTLINE if a class has no
 * package, or if there is no memory. */
uint64_t outline_finish(OutlineBuilder *builder, Buffer *directories);

typedef enum { DIRECTORY_OF_CLASSES = 1, DIRECTORY_ABOVE_CLASSES = 2 } DirectoryKind;

uint32_t outline_directory_key(DirectoryKind kind, Text directory);

/* The name under which a loader finds an entry, which may be meant for later JDKs. */
Text entry_public_name(Text name);

/* Whether the outline covers the contents of the file with that public name, and not only its presence. */
bool outline_covers_contents(Text name);
