#include "fingerprint/snapshot.h"

#include "base/hash.h"
#include "fingerprint/build_files.h"
#include "fingerprint/class_prints.h"
#include "fingerprint/jar_origins.h"
#include "fingerprint/outline.h"
#include "format/fingerprint_records.h"
#include "format/writer.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    uint32_t scheme;
    bool detailed, outlined;
    uint64_t digest;
    OutlineBuilder outline;
    Buffer prints;
} Snapshot;

static bool add_entry(const Entry *entry, void *context, Error *error) {
    Snapshot *snapshot = context;
    /* A sum, since neither directories nor jars list their files in a fixed order. */
    snapshot->digest += hash_text(entry->name, entry->hash);
    if (snapshot->outlined)
        outline_add(&snapshot->outline, entry);
    if (!snapshot->detailed)
        return true;
    ClassFile class_file;
    if (entry_parse_class(entry, &class_file))
        write_class_prints(&snapshot->prints, &class_file);
    else
        write_fingerprint(
            &snapshot->prints,
            &(Fingerprint){.kind = PRINT_RESOURCE, .name = entry->name, .contents = entry->hash});
    classfile_release(&class_file);
    return !snapshot->prints.failed || error_set(error, "out of memory");
}

static void write_snapshot(Buffer *records, const LocationRecord *location, const Snapshot *snapshot) {
    /* The details come first, so that a file that is cut short never has the location without them. */
    if (snapshot->detailed) {
        size_t start = write_fingerprints_open(records, snapshot->scheme, location->path, location->digest);
        buffer_append(records, snapshot->prints.bytes, snapshot->prints.length);
        write_record_seal(records, start);
    }
    write_location(records, location);
}

bool snapshot_by_scheme(uint32_t scheme, const char *path, LocationKind kind, bool detailed, Buffer *records,
                        Error *error) {
    assert(scheme_is_known(scheme));
    Snapshot snapshot = {.scheme = scheme,
                         .detailed = detailed && kind != LOCATION_DEPENDENCY,
                         .outlined = kind == LOCATION_DEPENDENCY && text_ends_with(text_of(path), ".jar"),
                         .digest = DIGEST_MISSING};
    size_t old_length = records->length;
    bool done = entries_walk(path, (EntryOptions){scheme, snapshot.detailed}, add_entry, &snapshot, error) &&
                (!snapshot.detailed || write_build_file_prints(&snapshot.prints, path, scheme, error));
    Buffer directories = {0};
    uint64_t outline = outline_finish(&snapshot.outline, &directories);
    LocationRecord location = {kind, text_of(path), snapshot.digest, snapshot.outlined ? outline : NO_OUTLINE,
                               cursor_over(directories.bytes, directories.length)};
    if (done)
        write_snapshot(records, &location, &snapshot);
    buffer_release(&directories);
    if (done && (records->failed || snapshot.prints.failed)) {
        records->length = old_length;
        done = error_set(error, "%s: out of memory", path);
    }
    buffer_release(&snapshot.prints);
    return done;
}

uint64_t snapshot_digest(const char *path) {
    Snapshot snapshot = {.scheme = FINGERPRINT_SCHEME, .digest = DIGEST_MISSING};
    Error unreadable;
    return entries_walk(path, (EntryOptions){snapshot.scheme, false}, add_entry, &snapshot, &unreadable)
               ? snapshot.digest
               : DIGEST_MISSING;
}

bool snapshot_location(const char *path, LocationKind kind, bool detailed, Buffer *records, Error *error) {
    size_t old_length = records->length;
    bool done = snapshot_by_scheme(FINGERPRINT_SCHEME, path, kind, detailed, records, error);
    for (size_t i = 0; done && i < JAR_ORIGIN_COUNT; i++) {
        bool of_its_kind = kind == JAR_ORIGINS[i].kind || kind == LOCATION_MIXED;
        char *origin = of_its_kind ? jar_origin_path(path, &JAR_ORIGINS[i]) : NULL;
        if (origin)
            done =
                snapshot_by_scheme(FINGERPRINT_SCHEME, origin, JAR_ORIGINS[i].kind, detailed, records, error);
        free(origin);
    }
    if (!done)
        records->length = old_length;
    return done;
}
