#include "project/location.h"

#include "base/hash.h"
#include "classfile/prefixes.h"
#include "fingerprint/outline.h"
#include "project/layouts.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_under_any(const char *path, const char *list) {
    Text rest = text_of(list ? list : ""), entry;
    bool found = false;
    while (!found && text_split(&rest, ':', &entry)) {
        char *given = strndup(entry.chars, entry.length);
        char *real = given ? realpath(given, NULL) : NULL;
        found = real && text_starts_with(text_of(path), real) && strchr("/", path[strlen(real)]);
        free(real);
        free(given);
    }
    return found;
}

typedef struct {
    Location *location;
    const char *include;
    bool any_included;
} JarScan;

static bool note_class(const Entry *entry, void *context, Error *error) {
    JarScan *scan = context;
    if (!text_ends_with(entry->name, ".class"))
        return true;
    Text name = entry_public_name((Text){entry->name.chars, entry->name.length - strlen(".class")});
    uint64_t hash = hash_text(name, 0);
    buffer_append(&scan->location->class_hashes, &hash, sizeof hash);
    scan->any_included |= prefixes_match(scan->include, name);
    return !scan->location->class_hashes.failed || error_set(error, "out of memory");
}

static void scan_jar(Location *location, const Options *options) {
    JarScan scan = {location, options->include, false};
    Buffer *hashes = &location->class_hashes;
    Error ignored;
    bool read = entries_walk(location->path, (EntryOptions){.scheme = FINGERPRINT_SCHEME}, note_class, &scan,
                             &ignored);
    if (location->kind == LOCATION_DEPENDENCY && scan.any_included)
        location->kind = jar_is_named_for_tests(location->path) ? LOCATION_TESTS : LOCATION_PRODUCTION;
    if (!read || location->kind == LOCATION_DEPENDENCY)
        buffer_release(hashes);
    if (hashes->length > 0)
        qsort(hashes->bytes, hashes->length / sizeof(uint64_t), sizeof(uint64_t), hash_order);
}

Location *location_new(const char *path, const Options *options) {
    size_t size = strlen(path) + 1;
    Location *location = calloc(1, sizeof *location + size);
    if (!location)
        return NULL;
    memcpy(location->path, path, size);
    struct stat status;
    bool exists = stat(path, &status) == 0;
    location->is_directory = exists ? S_ISDIR(status.st_mode) : !text_ends_with(text_of(path), ".jar");
    if (is_under_any(path, options->tests))
        location->kind = LOCATION_TESTS;
    else
        location->kind = location->is_directory ? layout_of_directory(path) : layout_of_jar(path);
    if (!location->is_directory && (location->kind != LOCATION_DEPENDENCY || options->include))
        scan_jar(location, options);
    return location;
}

void location_free(Location *location) {
    buffer_release(&location->class_hashes);
    class_answers_release(&location->answers);
    free(location);
}

bool location_holds(const Location *location, Text class_name) {
    if (location->is_directory) {
        char path[PATH_MAX];
        return class_file_path(location->path, class_name, path) && access(path, F_OK) == 0;
    }
    uint64_t hash = hash_text(class_name, 0);
    const Buffer *hashes = &location->class_hashes;
    return hashes->length > 0 &&
           bsearch(&hash, hashes->bytes, hashes->length / sizeof hash, sizeof hash, hash_order);
}
