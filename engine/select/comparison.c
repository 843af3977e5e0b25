#include "select/comparison.h"

#include "fingerprint/snapshot.h"
#include "format/reader.h"
#include "format/writer.h"
#include "select/jdk.h"
#include "support/memory.h"

#include <stdlib.h>

/* Here and below, the result says why every test must run, or is NULL. */
static char *compare_jdk(const Jvm *jvm, const char *java_version) {
    const char *recorded = jvm_property(jvm, "java.version"), *home = jvm_property(jvm, "java.home");
    char *version = java_version ? copy_string(java_version) : jdk_version_at(home);
    char *why = NULL;
    if (!version)
        why = format_string("the recorded JDK, %s, is gone (--java-home names the one to compare)", home);
    else if (strcmp(version, recorded) != 0)
        why = format_string("the JDK changed from %s to %s (--java-home names the one to compare)", recorded,
                            version);
    free(version);
    return why;
}

static char *compare_jvm(const Jvm *jvm, const char *java_version) {
    if (jvm->time_only)
        return NULL;
    if (!jvm->closed)
        return format_string("%s was cut short, so it may lack part of its class path", jvm->file);
    for (uint32_t i = 0; i < jvm->trouble_count; i++)
        if (strstr(jvm->troubles[i], SNAPSHOT_TROUBLE))
            return format_string("the recording lacks part of its class path: %s", jvm->troubles[i]);
    if (jvm->location_count == 0)
        return format_string("%s does not say which code it ran", jvm->file);
    return compare_jdk(jvm, java_version);
}

/* Gives the digest, and the fingerprints if the snapshot has them. */
static FingerprintsRecord read_snapshot(const Buffer *snapshot) {
    FingerprintsRecord found = {0};
    RecordReader reader;
    Error ignored;
    reader_open(&reader, snapshot->bytes, snapshot->length, &ignored);
    for (Record record; reader_next(&reader, &record) == READ_RECORD;) {
        if (record.type == RECORD_FINGERPRINTS)
            read_fingerprints(record.payload, &found);
        else
            found.digest = record.location.digest;
    }
    return found;
}

static char *compare_dependency(const Counterpart *part, uint64_t digest) {
    if (digest == part->source->digest)
        return NULL;
    const char *how = digest == DIGEST_MISSING                 ? "is gone"
                      : part->source->digest == DIGEST_MISSING ? "is new"
                                                               : "changed";
    return format_string("dependency %s %s", part->path, how);
}

/* A jar holds more than one directory of classes: a manifest, resources, another compiler's classes. */
static void drop_differences_of_packing(Changes *changes, size_t first) {
    size_t kept = first;
    for (const Change *change = changes->changes + first; change < changes->changes + changes->count;
         change++) {
        bool of_whole_class = change->with_class || change->print.kind == PRINT_CLASS;
        if (change->class_name.length > 0 && !(of_whole_class && change->kind == CHANGE_REMOVED))
            changes->changes[kept++] = *change;
    }
    changes->count = kept;
}

static char *compare_part(const Counterpart *part, Buffer *snapshot, Listing *listing, Changes *changes) {
    Error error;
    write_file_header(snapshot);
    if (!snapshot_by_scheme(part->scheme, part->path, part->source->kind, true, snapshot, &error))
        return format_string("cannot compare %s", error.message);
    FingerprintsRecord now = read_snapshot(snapshot);
    if (part->source->kind == LOCATION_DEPENDENCY)
        return compare_dependency(part, now.digest);
    if (now.digest == DIGEST_MISSING && part->jar != NO_PART)
        return NULL;
    if (now.digest == DIGEST_MISSING && part->source->digest != DIGEST_MISSING)
        return format_string("%s is missing or empty; compile the code and its tests first", part->path);
    if (part->source->listing.scheme == 0)
        return format_string("the fingerprints of %s are in none of the recording's files",
                             part->source->path);
    if (!scheme_is_known(part->source->listing.scheme))
        return format_string("another release of Coppice took the fingerprints of %s", part->source->path);
    size_t first = changes->count;
    *listing = listing_decode(&now);
    changes_find(changes, &part->source->listing, listing);
    if (part->jar != NO_PART && part->scheme == 1)
        drop_differences_of_packing(changes, first);
    return NULL;
}

static void keep_first(Comparison *comparison, char *why) {
    if (comparison->everything)
        free(why);
    else
        comparison->everything = why;
}

void comparison_make(Comparison *comparison, const Recording *recording, const Checkout *checkout,
                     const char *java_version) {
    *comparison =
        (Comparison){.listings = NEW_ARRAY(Listing, checkout->count), .listing_count = checkout->count};
    for (size_t i = 0; i < checkout->count; i++) {
        Buffer snapshot = {0};
        keep_first(comparison, compare_part(&checkout->parts[i], &snapshot, &comparison->listings[i],
                                            &comparison->changes));
        buffer_release(&snapshot);
    }
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        keep_first(comparison, compare_jvm(&recording->jvms[i], java_version));
}

void comparison_release(Comparison *comparison) {
    for (size_t i = 0; i < comparison->listing_count; i++)
        listing_release(&comparison->listings[i]);
    free(comparison->listings);
    free(comparison->everything);
    changes_release(&comparison->changes);
    *comparison = (Comparison){0};
}
