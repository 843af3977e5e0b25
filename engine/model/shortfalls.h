#pragma once

/* What a recording lacks, and why. */

#include "model/recording.h"

typedef struct {
    const char *key;  /* for JSON */
    const char *what; /* for people */
    char **items;
    size_t count, capacity;
} Shortfall;

enum { SHORTFALL_KINDS = 11 };

typedef struct {
    Shortfall kinds[SHORTFALL_KINDS];
} Shortfalls;

Shortfalls shortfalls_of(const Recording *recording);
void shortfalls_release(Shortfalls *shortfalls);

/* Why a scope's paths may be missing, or NULL if they cannot be. */
const char *scope_incompleteness(const Scope *scope);
