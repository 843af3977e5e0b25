#pragma once

/* What tests used besides code: fields, files, classes that they reflected on, and so on. Each is stored
 * once, however many JVMs saw it. */

#include "format/records.h"
#include "support/id_set.h"
#include "support/name_table.h"

typedef struct {
    SubjectKind kind;
    const char *name;
    uint64_t digest;   /* a file that JVMs saw with different contents is several subjects */
    uint32_t namesake; /* the next in a ring of all that have this name */
} Subject;

#define NO_SUBJECT NAME_NOT_FOUND

static inline bool subject_is_path(const Subject *subject) {
    return subject->kind == SUBJECT_FILE || subject->kind == SUBJECT_PRESENCE;
}

/* A library read the subject, and may have kept the result for later tests. */
typedef struct {
    uint32_t subject;
    uint32_t method;    /* the tree's nearest method on the stack, or NO_METHOD */
    const char *entry;  /* the library's class that this method called */
    const char *reader; /* the innermost class of a library */
} Site;

/* Starts zeroed. */
typedef struct {
    Subject *all;
    Site *sites;
    uint32_t count, site_count;
    size_t capacity, site_capacity;
    NameTable keys, site_keys, texts;
    IdList first_named; /* by text: 1 + a subject of that name, or 0 */
} Subjects;

/* These add what is new. The first gives the subject's index, whatever the record's id. */
uint32_t subjects_add(Subjects *subjects, const SubjectRecord *record);
void subjects_add_site(Subjects *subjects, uint32_t subject, uint32_t method, Text entry, Text reader);

/* For a kind without digests. NO_SUBJECT if there is none. */
uint32_t subjects_find(const Subjects *subjects, SubjectKind kind, Text name);

void subjects_release(Subjects *subjects);
