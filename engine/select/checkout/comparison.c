#include "select/checkout/comparison.h"

#include "base/path.h"
#include "fingerprint/snapshot.h"
#include "format/reader.h"
#include "format/writer.h"
#include "support/memory.h"

#include <fnmatch.h>
#include <stdlib.h>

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

/* Here and below, the result is a problem or NULL. */
static char *compare_dependency(const Counterpart *part, uint64_t digest) {
    if (digest == part->source->digest)
        return NULL;
    const char *how = digest == DIGEST_MISSING                 ? "is gone"
                      : part->source->digest == DIGEST_MISSING ? "is new"
                                                               : "changed";
    return format_string("dependency %s %s", part->path, how);
}

struct Snapshot {
    char *problem;
    uint64_t digest;
    Listing listing;
};

static const struct Snapshot *snapshot_of(Snapshots *snapshots, const Counterpart *part) {
    char *key = format_string("%u %u %s", part->scheme, part->source->kind, part->path);
    uint32_t count = snapshots->keys.count, index = name_table_add(&snapshots->keys, text_of(key));
    free(key);
    if (index < count)
        return snapshots->all[index];
    RESERVE(snapshots->all, snapshots->capacity, (size_t)index + 1);
    struct Snapshot *snapshot = snapshots->all[index] = NEW_ARRAY(struct Snapshot, 1);
    Buffer records = {0};
    Error error;
    write_file_header(&records);
    if (snapshot_by_scheme(part->scheme, part->path, part->source->kind, true, &records, &error)) {
        FingerprintsRecord now = read_snapshot(&records);
        snapshot->digest = now.digest;
        if (part->source->kind != LOCATION_DEPENDENCY)
            snapshot->listing = listing_decode(&now);
    } else {
        snapshot->problem = format_string("cannot compare %s", error.message);
    }
    buffer_release(&records);
    return snapshot;
}

void snapshots_release(Snapshots *snapshots) {
    jars_release(&snapshots->jars);
    for (uint32_t i = 0; i < snapshots->keys.count; i++) {
        free(snapshots->all[i]->problem);
        listing_release(&snapshots->all[i]->listing);
        free(snapshots->all[i]);
    }
    free((void *)snapshots->all);
    name_table_release(&snapshots->keys);
    *snapshots = (Snapshots){0};
}

/* Sets `listing` if the part can be compared item by item. */
static char *describe_part(const Counterpart *part, const struct Snapshot *now, const Listing **listing) {
    if (now->problem)
        return copy_string(now->problem);
    if (part->source->kind == LOCATION_DEPENDENCY)
        return compare_dependency(part, now->digest);
    if (now->digest == DIGEST_MISSING && part->jar != NO_PART)
        return NULL;
    if (now->digest == DIGEST_MISSING && part->source->digest != DIGEST_MISSING)
        return format_string("%s is missing or empty; compile the code and its tests first", part->path);
    if (part->source->listing.scheme == 0)
        return format_string("the fingerprints of %s are in none of the recording's files",
                             part->source->path);
    if (!scheme_is_known(part->source->listing.scheme))
        return format_string("another release of Coppice took the fingerprints of %s", part->source->path);
    *listing = &now->listing;
    return NULL;
}

const char *comparison_short_path(const Comparison *comparison, const char *path) {
    const char *below = *comparison->top ? path_below(path, text_of(comparison->top)) : NULL;
    return !below ? path : *below ? below : ".";
}

static bool matches(Patterns ignored, const char *name) {
    for (size_t i = 0; i < ignored.count; i++)
        if (fnmatch(ignored.all[i], name, 0) == 0)
            return true;
    return false;
}

bool comparison_ignores(const Comparison *comparison, const Checkout *checkout, const char *path) {
    for (size_t i = 0; i < checkout->count && comparison->next_run.ignored.count > 0; i++) {
        const char *name = path_below(path, text_of(checkout->parts[i].path));
        if (name && *name && matches(comparison->next_run.ignored, name))
            return true;
    }
    return matches(comparison->next_run.ignored, path) ||
           matches(comparison->next_run.ignored, comparison_short_path(comparison, path));
}

bool comparison_ignores_named(const Comparison *comparison, const char *kind, const char *name) {
    char *whole = format_string("%s:%s", kind, name);
    bool ignored = matches(comparison->next_run.ignored, whole);
    free(whole);
    return ignored;
}

bool comparison_ignores_field(const Comparison *comparison, const Subject *subject) {
    return subject->kind == SUBJECT_FIELD && comparison->next_run.ignored.count > 0 &&
           comparison_ignores_named(comparison, "field", subject->name);
}

static char *path_of_file(const Counterpart *part, Text name) {
    Text directory = text_of(part->path);
    for (; text_starts_with(name, "../");
         name = (Text){name.chars + strlen("../"), name.length - strlen("../")})
        directory = path_parent(directory);
    return format_string("%.*s/%.*s", TEXT_ARGS(directory), TEXT_ARGS(name));
}

static bool counts(const Comparison *comparison, const Checkout *checkout, const Change *change) {
    const Counterpart *part = &checkout->parts[change->part];
    /* Scheme 1 has only the jar to compare with, which holds more: resources, another compiler's classes. */
    bool against_jar = part->jar != NO_PART && part->scheme == 1;
    if (change->class_name.length > 0)
        return !(against_jar && change->kind == CHANGE_REMOVED &&
                 (change->with_class || change->print.kind == PRINT_CLASS));
    if (change->print.kind == PRINT_BUILD_FILE && comparison->next_run.trusts_build)
        return false;
    char *path = path_of_file(part, change->print.name);
    bool ignored = comparison_ignores(comparison, checkout, path);
    free(path);
    return !against_jar && !ignored;
}

static void compare_part(Comparison *comparison, const Checkout *checkout, uint32_t index,
                         Snapshots *snapshots) {
    const Counterpart *part = &checkout->parts[index];
    if (part->source->kind == LOCATION_DEPENDENCY &&
        (comparison->next_run.trusts_build || comparison_ignores(comparison, checkout, part->path)))
        return;
    const Listing *now = NULL;
    comparison->problems[index] = describe_part(part, snapshot_of(snapshots, part), &now);
    Changes *changes = &comparison->changes;
    size_t kept = changes->count;
    if (now)
        changes_find(changes, &part->source->listing, now);
    for (size_t i = kept; i < changes->count; i++) {
        changes->changes[i].part = index;
        if (counts(comparison, checkout, &changes->changes[i]))
            changes->changes[kept++] = changes->changes[i];
    }
    changes->count = kept;
}

void comparison_make(Comparison *comparison, const Recording *recording, const Checkout *checkout,
                     NextRun next_run, Snapshots *snapshots) {
    *comparison = (Comparison){.problems = NEW_ARRAY(char *, checkout->count),
                               .part_count = checkout->count,
                               .next_run = next_run,
                               .snapshots = snapshots,
                               .top = checkout_top(checkout, recording)};
    for (uint32_t i = 0; i < checkout->count; i++)
        compare_part(comparison, checkout, i, snapshots);
}

void comparison_release(Comparison *comparison) {
    for (size_t i = 0; i < comparison->part_count; i++)
        free(comparison->problems[i]);
    free(comparison->problems);
    free(comparison->top);
    changes_release(&comparison->changes);
    *comparison = (Comparison){0};
}
