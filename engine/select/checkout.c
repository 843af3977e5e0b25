#include "select/checkout.h"

#include "support/memory.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

Checkout checkout_as_recorded(const Recording *recording) {
    uint32_t count = recording->source_count;
    Checkout checkout = {.parts = NEW_ARRAY(Counterpart, count), .count = count, .capacity = count};
    for (uint32_t i = 0; i < count; i++)
        checkout.parts[i] =
            (Counterpart){.source = &recording->sources[i], .path = copy_string(recording->sources[i].path)};
    /* A dependency has only a digest, made by the scheme of its JVM's fingerprints. */
    for (uint32_t i = 0; i < recording->version_count; i++) {
        IdSet sources = recording->versions[i].sources;
        uint32_t scheme = FINGERPRINT_SCHEME;
        for (uint32_t j = 0; j < sources.count; j++)
            if (scheme_is_known(recording->sources[sources.ids[j]].listing.scheme))
                scheme = recording->sources[sources.ids[j]].listing.scheme;
        for (uint32_t j = 0; j < sources.count; j++) {
            uint32_t own = recording->sources[sources.ids[j]].listing.scheme;
            checkout.parts[sources.ids[j]].scheme = scheme_is_known(own) ? own : scheme;
        }
    }
    return checkout;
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
static bool looks_like(const char *path, const Counterpart *part) {
    struct stat status;
    if (part->source->kind == LOCATION_DEPENDENCY || stat(path, &status) != 0)
        return false;
    const Listing *listing = &part->source->listing;
    for (uint32_t i = 0; i < listing->count; i++)
        if (listing->items[i].print.kind == PRINT_CLASS &&
            (S_ISREG(status.st_mode) || has_class_file(path, listing->items[i].class_name)))
            return true;
    return false;
}

static char *moved_path(const Counterpart *part, Text from, const char *to) {
    return is_inside(part->source->path, from) ? format_string("%s%s", to, part->source->path + from.length)
                                               : NULL;
}

static bool is_checkout(const Checkout *checkout, Text from, const char *to) {
    bool found = false;
    for (size_t i = 0; i < checkout->count && !found; i++) {
        char *path = moved_path(&checkout->parts[i], from, to);
        found = path && looks_like(path, &checkout->parts[i]);
        free(path);
    }
    return found;
}

static void move(Checkout *checkout, Text from, const char *to) {
    checkout->recorded_root = format_string("%.*s", TEXT_ARGS(from));
    for (size_t i = 0; i < checkout->count; i++) {
        char *path = moved_path(&checkout->parts[i], from, to);
        if (path) {
            free(checkout->parts[i].path);
            checkout->parts[i].path = path;
        }
    }
}

/* The deepest directory that holds every module and every directory of project code. */
static Text recorded_root(const Checkout *checkout, const Recording *recording) {
    Text root = text_of(recording->jvm_count ? jvm_property(&recording->jvms[0], "module") : "");
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        while (root.length > 0 && !is_inside(jvm_property(&recording->jvms[i], "module"), root))
            root = parent_of(root);
    for (const Counterpart *part = checkout->parts; part < checkout->parts + checkout->count; part++) {
        Text shared = root;
        while (shared.length > 0 && !is_inside(part->source->path, shared))
            shared = parent_of(shared);
        /* A sibling module's classes move with the checkout; its jar in a repository does not. */
        if (part->source->kind != LOCATION_DEPENDENCY && shared.length > 0 &&
            !text_ends_with(text_of(part->source->path), ".jar"))
            root = shared;
    }
    return root;
}

bool checkout_move_to(Checkout *checkout, const Recording *recording, const char *root) {
    for (Text from = recorded_root(checkout, recording); from.length > 0; from = parent_of(from)) {
        if (!is_checkout(checkout, from, root))
            continue;
        if (!text_is(from, root))
            move(checkout, from, root);
        return true;
    }
    return false;
}

static bool has_part(const Checkout *checkout, const char *path) {
    for (size_t i = 0; i < checkout->count; i++)
        if (strcmp(checkout->parts[i].path, path) == 0)
            return true;
    return false;
}

static void add_jar_source(Checkout *checkout, size_t jar, const char *from_jar) {
    Counterpart source = checkout->parts[jar];
    char *path = format_string("%.*s/%s", TEXT_ARGS(parent_of(text_of(source.path))), from_jar);
    source.path = realpath(path, NULL);
    source.fills_jar = true;
    free(path);
    if (!source.path || has_part(checkout, source.path) || !looks_like(source.path, &source)) {
        free(source.path);
        return;
    }
    RESERVE(checkout->parts, checkout->capacity, checkout->count + 1);
    checkout->parts[checkout->count++] = source;
}

void checkout_add_jar_sources(Checkout *checkout) {
    static const char *const sources[] = {"classes",
                                          "test-classes",
                                          "../classes/java/main",
                                          "../classes/kotlin/main",
                                          "../classes/java/testFixtures",
                                          "../classes/kotlin/testFixtures"};
    for (size_t i = 0, recorded = checkout->count; i < recorded; i++)
        if (checkout->parts[i].source->kind != LOCATION_DEPENDENCY &&
            text_ends_with(text_of(checkout->parts[i].path), ".jar"))
            for (size_t j = 0; j < sizeof sources / sizeof *sources; j++)
                add_jar_source(checkout, i, sources[j]);
}

void checkout_release(Checkout *checkout) {
    for (size_t i = 0; i < checkout->count; i++)
        free(checkout->parts[i].path);
    free(checkout->parts);
    free(checkout->recorded_root);
    *checkout = (Checkout){0};
}
