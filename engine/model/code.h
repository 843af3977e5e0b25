#pragma once

/* The code that tests ran on: each directory or jar with its fingerprints, and the class paths made of them.
 */

#include "format/fingerprint_records.h"
#include "format/records.h"
#include "support/id_set.h"

/* A class, field, method or file. */
typedef struct {
    Text class_name; /* empty for a file */
    Fingerprint print;
    Cursor details; /* the fingerprints that follow it, which start with those that belong to it */
} Item;

/* The fingerprints of one location. Starts zeroed, which stands for none. */
typedef struct {
    uint32_t scheme; /* 0 for none; one that this release does not know has no items */
    Item *items;     /* in the order of item_order */
    uint32_t count;
    uint8_t *bytes; /* which the items borrow from */
} Listing;

/* A directory or jar with particular contents, however many JVMs saw it. */
typedef struct {
    const char *path;
    LocationKind kind;
    uint64_t digest;
    Listing listing;
} CodeSource;

/* One class path with particular contents. */
typedef struct {
    IdSet sources;
} CodeVersion;

/* Copies what it needs from the record. */
Listing listing_decode(const FingerprintsRecord *record);
void listing_release(Listing *listing);

/* By class, kind, name and descriptor, so a class comes just before its members. */
int item_order(const Item *a, const Item *b);

/* The first detail of that kind which belongs to the item. */
bool item_detail(const Item *item, PrintKind kind, Fingerprint *detail);

/* The item that has the same place in that order, or NULL. */
const Item *listing_find(const Listing *listing, const Item *like);
