#pragma once

/* Walks the files of a directory or jar alike. */

#include "base/buffer.h"
#include "classfile/classfile.h"
#include "format/fingerprint_records.h"

typedef struct {
    Text name;        /* from the location, with slashes */
    uint64_t hash;    /* of the contents; in a jar, of their checksum and size */
    Text class_bytes; /* the contents of a class file, if they were asked for */
} Entry;

/* The entry is valid only during the call. Returning false stops the walk. */
typedef bool EntryVisitor(const Entry *entry, void *context, Error *error);

typedef struct {
    uint32_t scheme; /* of the fingerprints that the entries are for */
    bool with_classes;
} EntryOptions;

/* A missing location has no entries, and a file that is no jar is its own only entry. Left out of a
 * directory are tools' hidden directories (under scheme 1, all hidden ones), Coppice's own files, and sources
 * beside their class files. */
bool entries_walk(const char *path, EntryOptions options, EntryVisitor *visit, void *context, Error *error);

/* Reads one file of a directory or jar. False if it is not there, or cannot be read. */
bool entry_read(const char *location, const char *name, Buffer *contents);

/* Whether the entry is a class that a loader would find by its name. Any other is a resource, module and
 * package descriptors included. Release the class in either case. */
bool entry_parse_class(const Entry *entry, ClassFile *class_file);

/* Leaves the file's last piece in `scratch`, which is all of a file that is smaller than 16 MB. */
bool hash_file(const char *path, Buffer *scratch, uint64_t *hash, Error *error);
