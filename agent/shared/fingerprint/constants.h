#pragma once

/* Hashes constants by their values, so that their places in the pool do not matter. */

#include "classfile/classfile.h"

typedef struct {
    const ClassFile *class_file;
    uint64_t *hashes; /* by pool index; 0 until first asked for */
    Cursor *bootstraps;
    uint16_t bootstrap_count;
    int nesting;
} Constants;

/* False if out of memory. Release it in either case. */
bool constants_init(Constants *constants, const ClassFile *class_file);
void constants_release(Constants *constants);

uint64_t constant_hash(Constants *constants, uint32_t index);

/* The pool indexes (u16) of the bootstrap method and the arguments of a dynamic constant or call site. */
Cursor constant_bootstrap(const Constants *constants, uint32_t index, uint16_t *method);

/* Folds a number into a hash, the same way on every machine. */
uint64_t hash_with(uint64_t hash, uint64_t value);
