#pragma once

/* The fingerprints of one location. The README beside this file is the specification. */

#include "base/buffer.h"
#include "base/cursor.h"

enum {
    RECORD_FINGERPRINTS = 16,
    /* Rises whenever the same files would get other fingerprints. Each earlier one can still be made. */
    FINGERPRINT_SCHEME = 2,
};

static inline bool scheme_is_known(uint32_t scheme) {
    return scheme >= 1 && scheme <= FINGERPRINT_SCHEME;
}

/* Fields and methods belong to the class before them, and stores to the method before them. */
typedef enum {
    PRINT_CLASS = 1,
    PRINT_FIELD = 2,
    PRINT_METHOD = 3,
    PRINT_STORE = 4, /* a static field that the method may write or fill */
    PRINT_RESOURCE = 5,
    PRINT_BUILD_FILE = 6,
    PRINT_HEADER = 7, /* right after a class: what running code can tell of it without reflection */
    PRINT_KIND_END,
} PrintKind;

/* It says more about the class or method before it. */
static inline bool print_is_detail(PrintKind kind) {
    return kind == PRINT_STORE || kind > PRINT_BUILD_FILE;
}

/* Above the class file's 16 access flags. */
enum {
    PRINT_ANNOTATED = 1 << 16,   /* it has an annotation that a framework could act on */
    PRINT_MANAGED = 1 << 17,     /* a class that a container finds, or a method that it calls on start-up */
    PRINT_TEST = 1 << 18,        /* a method that is declared as tests are */
    PRINT_TRANSPARENT = 1 << 19, /* a bridge or accessor, which no recording shows */
};

/* Names are written as in Method records. */
typedef struct {
    PrintKind kind;
    Text name;       /* of a store: the field's class; of a file: its path from the location */
    Text descriptor; /* of a store: the field's name */
    uint32_t flags;
    uint64_t declaration; /* of a class, field or method */
    uint64_t contents;    /* a method's code (0 for none), a file's bytes, a class's order of fields */
} Fingerprint;

typedef struct {
    uint32_t scheme;
    Text path;
    uint64_t digest; /* as in the Location record */
    Cursor prints;   /* empty under an unknown scheme */
} FingerprintsRecord;

/* Append fingerprints after this, then pass the result to write_record_seal. */
size_t write_fingerprints_open(Buffer *out, uint32_t scheme, Text path, uint64_t digest);
void write_fingerprint(Buffer *out, const Fingerprint *print);

/* False for a malformed payload. The record borrows from it. */
bool read_fingerprints(Cursor payload, FingerprintsRecord *record);

/* False after the last one. */
bool fingerprints_next(Cursor *prints, Fingerprint *print);
