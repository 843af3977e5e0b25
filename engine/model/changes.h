#pragma once

/* The differences between two descriptions of one location. */

#include "model/code.h"

typedef enum { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_DECLARATION, CHANGE_CONTENTS } ChangeKind;

/* It borrows from the fingerprints. */
typedef struct {
    ChangeKind kind;
    Fingerprint print; /* as it is now, or as it was before it was removed */
    Text class_name;   /* empty for a file */
    bool with_class;   /* a member that came or went with its class */
    uint32_t old_flags;
    const Item *old, *now; /* NULL where there is none */
    uint32_t part;         /* for the caller: where it lies */
} Change;

typedef struct {
    Change *changes;
    size_t count, capacity;
} Changes;

enum { DIFFERENT_DECLARATION = 1, DIFFERENT_CONTENTS = 2 };

/* How two versions of one item differ; 0 if they are the same. */
unsigned item_differences(const Item *old, const Item *now);

/* Appends the changes in order of their names. */
void changes_find(Changes *changes, const Listing *old, const Listing *now);
void changes_release(Changes *changes);

/* Such as "com.acme.Cart.add(int) changed"; the caller frees it. */
char *change_describe(const Change *change);
