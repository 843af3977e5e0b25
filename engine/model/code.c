#include "model/code.h"

#include "support/memory.h"

#include <stdlib.h>

static int compare_texts(Text a, Text b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.chars, b.chars, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

int item_order(const Item *a, const Item *b) {
    int order = compare_texts(a->class_name, b->class_name);
    order = order ? order : (int)a->print.kind - (int)b->print.kind;
    order = order ? order : compare_texts(a->print.name, b->print.name);
    return order ? order : compare_texts(a->print.descriptor, b->print.descriptor);
}

static int compare_items(const void *a, const void *b) {
    return item_order(a, b);
}

Listing listing_decode(const FingerprintsRecord *record) {
    Listing listing = {.scheme = record->scheme, .bytes = allocate_zeroed(record->prints.left, 1)};
    if (record->prints.left > 0)
        memcpy(listing.bytes, record->prints.at, record->prints.left);
    Cursor prints = cursor_over(listing.bytes, record->prints.left);
    Text class_name = text_of("");
    size_t capacity = 0;
    for (Fingerprint print; fingerprints_next(&prints, &print);) {
        if (print_is_detail(print.kind))
            continue;
        if (print.kind != PRINT_FIELD && print.kind != PRINT_METHOD)
            class_name = print.kind == PRINT_CLASS ? print.name : text_of("");
        RESERVE(listing.items, capacity, (size_t)listing.count + 1);
        listing.items[listing.count++] = (Item){class_name, print, prints};
    }
    if (listing.count > 0)
        qsort(listing.items, listing.count, sizeof *listing.items, compare_items);
    return listing;
}

void listing_release(Listing *listing) {
    free(listing->items);
    free(listing->bytes);
    *listing = (Listing){0};
}

const Item *listing_find(const Listing *listing, const Item *like) {
    return listing->count ? bsearch(like, listing->items, listing->count, sizeof *like, compare_items) : NULL;
}

bool item_detail(const Item *item, PrintKind kind, Fingerprint *detail) {
    for (Cursor details = item->details;
         fingerprints_next(&details, detail) && print_is_detail(detail->kind);)
        if (detail->kind == kind)
            return true;
    return false;
}
