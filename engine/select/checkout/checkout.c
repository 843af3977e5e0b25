#include "select/checkout/checkout.h"

#include "base/path.h"
#include "fingerprint/build_files.h"
#include "fingerprint/jar_origins.h"
#include "support/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* A dependency has only a digest, made by the scheme of its JVM's fingerprints. */
static void set_schemes(Checkout *checkout, IdSet sources) {
    uint32_t scheme = FINGERPRINT_SCHEME;
    for (uint32_t i = 0; i < sources.count; i++)
        if (scheme_is_known(checkout->parts[sources.ids[i]].source->listing.scheme))
            scheme = checkout->parts[sources.ids[i]].source->listing.scheme;
    for (uint32_t i = 0; i < sources.count; i++) {
        Counterpart *part = &checkout->parts[sources.ids[i]];
        part->scheme = scheme_is_known(part->source->listing.scheme) ? part->source->listing.scheme : scheme;
    }
}

static Checkout as_recorded(const Recording *recording) {
    uint32_t count = recording->source_count;
    Checkout checkout = {.parts = NEW_ARRAY(Counterpart, count), .count = count, .capacity = count};
    for (uint32_t i = 0; i < count; i++)
        checkout.parts[i] = (Counterpart){.source = &recording->sources[i], .jar = NO_PART};
    for (uint32_t i = 0; i < recording->version_count; i++)
        set_schemes(&checkout, recording->versions[i].sources);
    return checkout;
}

const char *path_below(const char *path, Text directory) {
    if (strncmp(path, directory.chars, directory.length) != 0)
        return NULL;
    const char *rest = path + directory.length;
    return *rest == '/' ? rest + 1 : *rest == '\0' ? rest : NULL;
}

static bool exists_in(const char *directory, const char *name) {
    char *path = format_string("%s/%s", directory, name);
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

static bool has_class_file(const char *directory, Text class_name) {
    char *name = format_string("%.*s.class", TEXT_ARGS(class_name));
    for (size_t i = 0; i < class_name.length && name[i]; i++)
        if (name[i] == '.')
            name[i] = '/';
    bool exists = exists_in(directory, name);
    free(name);
    return exists;
}

/* Every Maven project has a target/classes, so it takes one of the recorded classes to tell. */
static bool looks_like(const char *path, const CodeSource *source) {
    struct stat status;
    if (source->kind == LOCATION_DEPENDENCY || stat(path, &status) != 0)
        return false;
    for (uint32_t i = 0; i < source->listing.count; i++) {
        const Item *item = &source->listing.items[i];
        if (item->print.kind == PRINT_CLASS &&
            (S_ISREG(status.st_mode) || has_class_file(path, item->class_name)))
            return true;
    }
    return false;
}

static char *moved_path(const char *path, Text from, const char *to) {
    return path_below(path, from) ? format_string("%s%s", to, path + from.length) : NULL;
}

char *checkout_path_of(const Checkout *checkout, const char *recorded_path) {
    char *moved =
        checkout->root ? moved_path(recorded_path, text_of(checkout->recorded_root), checkout->root) : NULL;
    return moved ? moved : copy_string(recorded_path);
}

static bool holds_recorded_classes(const Recording *recording, Text from, const char *to) {
    bool found = false;
    for (uint32_t i = 0; i < recording->source_count && !found; i++) {
        char *path = moved_path(recording->sources[i].path, from, to);
        found = path && looks_like(path, &recording->sources[i]);
        free(path);
    }
    return found;
}

/* The deepest directory that holds every module and every directory of project code. */
static Text recorded_root(const Recording *recording) {
    Text root = text_of(recording->jvm_count ? jvm_property(&recording->jvms[0], "module") : "");
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        while (root.length > 0 && !path_below(jvm_property(&recording->jvms[i], "module"), root))
            root = path_parent(root);
    for (uint32_t i = 0; i < recording->source_count; i++) {
        const CodeSource *source = &recording->sources[i];
        Text shared = root;
        while (shared.length > 0 && !path_below(source->path, shared))
            shared = path_parent(shared);
        /* A sibling module's classes move with the checkout; its jar in a repository does not. */
        if (source->kind != LOCATION_DEPENDENCY && shared.length > 0 &&
            !text_ends_with(text_of(source->path), ".jar"))
            root = shared;
    }
    return root;
}

char *checkout_top(const Checkout *checkout, const Recording *recording) {
    const char *top = jvm_property(&recording->jvms[0], "checkout");
    if (checkout->root)
        return copy_string(checkout->root);
    return copy_text(*top ? text_of(top) : recorded_root(recording));
}

/* Tests also read files above their module, which move with it. */
static void widen_to_recorded_checkout(const Recording *recording, Text *from, Text *to) {
    Text top = text_of(jvm_property(&recording->jvms[0], "checkout"));
    while (top.length > 0 && from->length > top.length && to->length > 0 &&
           text_equal(path_last_name(*from), path_last_name(*to))) {
        *from = path_parent(*from);
        *to = path_parent(*to);
    }
}

/* Returns whether `directory` holds a checkout of the recorded project. */
static bool move_to(Checkout *checkout, const Recording *recording, const char *directory) {
    for (Text from = recorded_root(recording); from.length > 0; from = path_parent(from)) {
        if (!holds_recorded_classes(recording, from, directory))
            continue;
        Text to = text_of(directory);
        if (!text_equal(from, to)) {
            widen_to_recorded_checkout(recording, &from, &to);
            checkout->recorded_root = copy_text(from);
            checkout->root = copy_text(to);
        }
        return true;
    }
    return false;
}

/* Goes up to the top of a repository. Changes `directory`. */
static bool move_around(Checkout *checkout, const Recording *recording, char *directory, Error *error) {
    bool in_project = false;
    for (bool at_top = false; *directory && !at_top;
         directory[path_parent(text_of(directory)).length] = '\0') {
        at_top = exists_in(directory, ".git");
        bool of_project = at_top || has_build_file(text_of(directory));
        /* A directory that merely holds both this project and the recorded one ties them in no way. */
        if (((of_project || !in_project) && move_to(checkout, recording, directory)) ||
            text_is(recorded_root(recording), directory))
            return true;
        in_project |= of_project;
    }
    return !in_project ||
           error_set(error,
                     "none of the recorded classes is in this project; compile it first, or name another "
                     "checkout with --root (the recorded one is %.*s)",
                     TEXT_ARGS(recorded_root(recording)));
}

static uint32_t find_part(const Checkout *checkout, const char *path) {
    for (uint32_t i = 0; i < checkout->count; i++)
        if (strcmp(checkout->parts[i].path, path) == 0)
            return i;
    return NO_PART;
}

/* By its spelling, since the directory may be gone. */
static char *origin_of(const char *jar, const char *from_jar) {
    Text directory = path_parent(text_of(jar));
    for (; text_starts_with(text_of(from_jar), "../"); from_jar += strlen("../"))
        directory = path_parent(directory);
    return format_string("%.*s/%s", TEXT_ARGS(directory), from_jar);
}

static void tie_origin(Checkout *checkout, uint32_t jar, const JarOrigin *origin) {
    Counterpart packed = checkout->parts[jar];
    char *path = origin_of(packed.path, origin->from_jar);
    uint32_t found = find_part(checkout, path);
    if (found != NO_PART && packed.scheme > 1 &&
        (origin->kind == packed.source->kind || packed.source->kind == LOCATION_MIXED))
        checkout->parts[found].jar = jar;
    if (found != NO_PART || packed.scheme > 1 || !looks_like(path, packed.source)) {
        free(path);
        return;
    }
    RESERVE(checkout->parts, checkout->capacity, checkout->count + 1);
    checkout->parts[checkout->count++] = (Counterpart){packed.source, path, packed.scheme, jar};
}

/* A new version of the project renames its jars. Gives the one that the JVM has in place of `path`, or NULL.
 */
static const char *renamed_jar(const Jvm *asker, const CodeSource *source, const char *path) {
    const char *found = NULL;
    size_t candidates = 0;
    for (const Location *at = asker->locations; at < asker->locations + asker->location_count; at++) {
        if (strcmp(at->path, path) == 0)
            return NULL;
        if (at->kind == source->kind && text_ends_with(text_of(at->path), ".jar") &&
            text_equal(path_parent(text_of(at->path)), path_parent(text_of(path)))) {
            found = at->path;
            candidates++;
        }
    }
    return candidates == 1 && text_ends_with(text_of(path), ".jar") ? found : NULL;
}

static const char *same_dependency(const Jvm *asker, const CodeSource *source) {
    for (const Location *at = asker->locations; at < asker->locations + asker->location_count; at++)
        if (at->kind == LOCATION_DEPENDENCY && at->digest == source->digest)
            return at->path;
    return NULL;
}

/* `asker` may be NULL. */
static void place_parts(Checkout *checkout, const Recording *recording, const Jvm *asker) {
    for (uint32_t i = 0; i < recording->source_count; i++) {
        const CodeSource *source = &recording->sources[i];
        char *moved = checkout_path_of(checkout, source->path);
        const char *own = !asker                                ? NULL
                          : source->kind == LOCATION_DEPENDENCY ? same_dependency(asker, source)
                                                                : renamed_jar(asker, source, moved);
        checkout->parts[i].path = copy_string(own ? own : moved);
        free(moved);
    }
    for (uint32_t i = 0; i < recording->source_count; i++)
        if (recording->sources[i].kind != LOCATION_DEPENDENCY &&
            text_ends_with(text_of(recording->sources[i].path), ".jar"))
            for (size_t j = 0; j < JAR_ORIGIN_COUNT; j++)
                tie_origin(checkout, i, &JAR_ORIGINS[j]);
}

bool checkout_find(Checkout *checkout, const Recording *recording, const char *root, Error *error) {
    *checkout = as_recorded(recording);
    char *directory = realpath(root ? root : ".", NULL);
    if (!directory)
        return error_set(error, "%s: %s", root ? root : ".", strerror(errno));
    bool found =
        !root ? move_around(checkout, recording, directory, error)
              : move_to(checkout, recording, directory) ||
                    error_set(error, "%s: none of the recorded classes is there; compile the project first",
                              root);
    free(directory);
    place_parts(checkout, recording, NULL);
    return found;
}

void checkout_of_jvm(Checkout *checkout, const Recording *recording, const Jvm *asker) {
    *checkout = as_recorded(recording);
    checkout->recorded_root = copy_string(jvm_property(&recording->jvms[0], "checkout"));
    checkout->root = copy_string(jvm_property(asker, "checkout"));
    place_parts(checkout, recording, asker);
}

void checkout_release(Checkout *checkout) {
    for (size_t i = 0; i < checkout->count; i++)
        free(checkout->parts[i].path);
    free(checkout->parts);
    free(checkout->recorded_root);
    free(checkout->root);
    *checkout = (Checkout){0};
}
