#include "select/places.h"

#include "support/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char *key_of(Text path, uint64_t digest, bool is_dependency) {
    return format_string("%d %" PRIx64 " %.*s", is_dependency, digest, TEXT_ARGS(path));
}

static void add_location(Places *places, NameTable *keys, const Location *location) {
    char *key = key_of(text_of(location->path), location->digest, location->kind == LOCATION_DEPENDENCY);
    uint32_t index = name_table_add(keys, text_of(key));
    free(key);
    if (index == places->count) {
        RESERVE(places->places, places->capacity, places->count + 1);
        places->places[places->count++] = (Place){.recorded_path = location->path,
                                                  .path = copy_string(location->path),
                                                  .kind = location->kind,
                                                  .digest = location->digest};
    } else if (places->places[index].kind != location->kind) {
        places->places[index].kind = LOCATION_MIXED;
    }
}

static bool add_fingerprints(Places *places, const NameTable *keys, const Jvm *jvm, Error *error) {
    for (uint32_t i = 0; i < jvm->raw_record_count; i++) {
        const RawRecord *raw = &jvm->raw_records[i];
        FingerprintsRecord record;
        if (raw->type != RECORD_FINGERPRINTS)
            continue;
        if (!read_fingerprints(cursor_over(raw->payload, raw->length), &record))
            return error_set(error, "%s: the fingerprints are damaged", jvm->file);
        char *key = key_of(record.path, record.digest, false);
        uint32_t index = name_table_find(keys, text_of(key));
        free(key);
        if (index < places->count && places->places[index].recorded.scheme == 0)
            places->places[index].recorded = record;
    }
    return true;
}

bool places_gather(Places *places, const Recording *recording, Error *error) {
    *places = (Places){0};
    NameTable keys = {0};
    for (const Jvm *jvm = recording->jvms; jvm < recording->jvms + recording->jvm_count; jvm++)
        for (uint32_t i = 0; i < jvm->location_count && !jvm->time_only; i++)
            add_location(places, &keys, &jvm->locations[i]);
    bool done = true;
    for (uint32_t i = 0; i < recording->jvm_count && done; i++)
        done = add_fingerprints(places, &keys, &recording->jvms[i], error);
    name_table_release(&keys);
    return done;
}

static bool is_inside(const char *path, Text directory) {
    return strncmp(path, directory.chars, directory.length) == 0 &&
           (path[directory.length] == '/' || path[directory.length] == '\0');
}

static Text parent_of(Text directory) {
    const char *slash = memrchr(directory.chars, '/', directory.length);
    return (Text){directory.chars, slash ? (size_t)(slash - directory.chars) : 0};
}

static bool has_class_file(const char *directory, Text class_name) {
    char *path = format_string("%s/%.*s.class", directory, TEXT_ARGS(class_name));
    for (char *at = path + strlen(directory), *end = at + 1 + class_name.length; at < end; at++)
        *at = *at == '.' ? '/' : *at;
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

/* Every Maven project has a target/classes, so it takes one of the recorded classes to tell. */
static bool looks_like(const char *path, const Place *place) {
    struct stat status;
    if (place->kind == LOCATION_DEPENDENCY || stat(path, &status) != 0)
        return false;
    Cursor prints = place->recorded.prints;
    for (Fingerprint print; fingerprints_next(&prints, &print);)
        if (print.kind == PRINT_CLASS && (S_ISREG(status.st_mode) || has_class_file(path, print.name)))
            return true;
    return false;
}

static char *moved_path(const Place *place, Text from, const char *to) {
    return is_inside(place->recorded_path, from)
               ? format_string("%s%s", to, place->recorded_path + from.length)
               : NULL;
}

static bool is_checkout(const Places *places, Text from, const char *to) {
    bool found = false;
    for (size_t i = 0; i < places->count && !found; i++) {
        char *path = moved_path(&places->places[i], from, to);
        found = path && looks_like(path, &places->places[i]);
        free(path);
    }
    return found;
}

static void move(Places *places, Text from, const char *to) {
    places->recorded_root = format_string("%.*s", TEXT_ARGS(from));
    for (size_t i = 0; i < places->count; i++) {
        char *path = moved_path(&places->places[i], from, to);
        if (path) {
            free(places->places[i].path);
            places->places[i].path = path;
        }
    }
}

/* The deepest directory that holds every module and every directory of project code. */
static Text recorded_root(const Places *places, const Recording *recording) {
    Text root = text_of(recording->jvm_count ? jvm_property(&recording->jvms[0], "module") : "");
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        while (root.length > 0 && !is_inside(jvm_property(&recording->jvms[i], "module"), root))
            root = parent_of(root);
    for (const Place *place = places->places; place < places->places + places->count; place++) {
        Text shared = root;
        while (shared.length > 0 && !is_inside(place->recorded_path, shared))
            shared = parent_of(shared);
        /* A sibling module's classes move with the checkout; its jar in a repository does not. */
        if (place->kind != LOCATION_DEPENDENCY && shared.length > 0 &&
            !text_ends_with(text_of(place->recorded_path), ".jar"))
            root = shared;
    }
    return root;
}

bool places_move_to(Places *places, const Recording *recording, const char *root) {
    for (Text from = recorded_root(places, recording); from.length > 0; from = parent_of(from)) {
        if (!is_checkout(places, from, root))
            continue;
        if (!text_is(from, root))
            move(places, from, root);
        return true;
    }
    return false;
}

static bool has_place(const Places *places, const char *path) {
    for (size_t i = 0; i < places->count; i++)
        if (strcmp(places->places[i].path, path) == 0)
            return true;
    return false;
}

static void add_jar_source(Places *places, size_t jar, const char *from_jar) {
    Place source = places->places[jar];
    char *path = format_string("%.*s/%s", TEXT_ARGS(parent_of(text_of(source.path))), from_jar);
    source.path = realpath(path, NULL);
    source.fills_jar = true;
    free(path);
    if (!source.path || has_place(places, source.path) || !looks_like(source.path, &source)) {
        free(source.path);
        return;
    }
    RESERVE(places->places, places->capacity, places->count + 1);
    places->places[places->count++] = source;
}

void places_add_jar_sources(Places *places) {
    static const char *const sources[] = {"classes",
                                          "test-classes",
                                          "../classes/java/main",
                                          "../classes/kotlin/main",
                                          "../classes/java/testFixtures",
                                          "../classes/kotlin/testFixtures"};
    for (size_t i = 0, recorded = places->count; i < recorded; i++)
        if (places->places[i].kind != LOCATION_DEPENDENCY &&
            text_ends_with(text_of(places->places[i].path), ".jar"))
            for (size_t j = 0; j < sizeof sources / sizeof *sources; j++)
                add_jar_source(places, i, sources[j]);
}

void places_release(Places *places) {
    for (size_t i = 0; i < places->count; i++)
        free(places->places[i].path);
    free(places->places);
    free(places->recorded_root);
    *places = (Places){0};
}
