#include "import/same_code.h"

#include "base/hash.h"

/* A set of triples of numbers. */
static bool has_fact(const NameTable *facts, uint64_t a, uint64_t b, uint64_t c) {
    const uint64_t key[] = {a, b, c};
    return name_table_find(facts, NAME_OF_VALUE(key)) != NAME_NOT_FOUND;
}

static void add_fact(NameTable *facts, uint64_t a, uint64_t b, uint64_t c) {
    const uint64_t key[] = {a, b, c};
    name_table_add(facts, NAME_OF_VALUE(key));
}

enum { PLACE_SEEN, PLACE_HAD_DIGEST, PLACE_IN_RUN, RUN_HAD_DIGEST };

static bool is_project_code(const Location *location) {
    return location->kind != LOCATION_DEPENDENCY;
}

uint64_t code_digest(const Jvm *jvms, uint32_t count) {
    NameTable seen = {0};
    uint64_t sum = 0;
    for (const Jvm *jvm = jvms; jvm < jvms + count; jvm++) {
        for (uint32_t i = 0; i < jvm->location_count; i++) {
            uint64_t digest = jvm->locations[i].digest;
            if (is_project_code(&jvm->locations[i]) && !has_fact(&seen, RUN_HAD_DIGEST, 0, digest)) {
                add_fact(&seen, RUN_HAD_DIGEST, 0, digest);
                sum += hash_bytes(&digest, sizeof digest, 0);
            }
        }
    }
    name_table_release(&seen);
    return sum;
}

static Text directory_of(const char *file) {
    const char *slash = strrchr(file, '/');
    return (Text){file, slash ? (size_t)(slash - file) : 0};
}

static bool in_same_place(const Jvm *a, const Jvm *b) {
    return strcmp(jvm_property(a, "module"), jvm_property(b, "module")) == 0;
}

bool are_sibling_modules(const Jvm *a, const Jvm *b) {
    if (in_same_place(a, b) || !text_equal(directory_of(a->file), directory_of(b->file)))
        return false;
    uint64_t digest = code_digest(a, 1);
    return digest == 0 || digest != code_digest(b, 1);
}

static bool refuse(const Jvm *older, const Jvm *newer, const char *what, Error *error) {
    return error_set(error,
                     "%s and %s are recordings of different code (%s differs); use one of them, or compare "
                     "them with 'coppice diff'",
                     older->file, newer->file, what);
}

static uint64_t place_of(const Jvm *jvm, const Location *location) {
    return hash_text(text_of(location->path), hash_text(text_of(jvm_property(jvm, "module")), 0));
}

static const Jvm *first_to_see(const Recording *recording, uint64_t place) {
    for (const Jvm *jvm = recording->jvms;; jvm++)
        for (uint32_t i = 0; i < jvm->location_count; i++)
            if (place_of(jvm, &jvm->locations[i]) == place)
                return jvm;
}

/* Within a run a digest may change, since tests can write into their own class directory. */
static bool check_places(const Recording *recording, const Jvm *jvm, NameTable *facts, Error *error) {
    for (uint32_t i = 0; i < jvm->location_count; i++) {
        const Location *location = &jvm->locations[i];
        if (!is_project_code(location))
            continue;
        uint64_t place = place_of(jvm, location);
        if (has_fact(facts, PLACE_SEEN, place, 0) && !has_fact(facts, PLACE_IN_RUN, place, jvm->run) &&
            !has_fact(facts, PLACE_HAD_DIGEST, place, location->digest))
            return refuse(first_to_see(recording, place), jvm, location->path, error);
        add_fact(facts, PLACE_SEEN, place, 0);
        add_fact(facts, PLACE_IN_RUN, place, jvm->run);
        add_fact(facts, PLACE_HAD_DIGEST, place, location->digest);
        add_fact(facts, RUN_HAD_DIGEST, jvm->run, location->digest);
    }
    return true;
}

static const Location *unknown_to_run(const NameTable *facts, const Jvm *jvm, uint32_t run) {
    for (uint32_t i = 0; i < jvm->location_count; i++)
        if (is_project_code(&jvm->locations[i]) &&
            !has_fact(facts, RUN_HAD_DIGEST, run, jvm->locations[i].digest))
            return &jvm->locations[i];
    return NULL;
}

/* A checkout in another directory shares no path with the first, but it runs the same tests. */
static bool check_moved_checkouts(const Recording *recording, const Scope *test, const NameTable *facts,
                                  Error *error) {
    for (uint32_t i = 1; i < test->execution_count; i++) {
        const Jvm *older = &recording->jvms[test->executions[i - 1].jvm];
        const Jvm *newer = &recording->jvms[test->executions[i].jvm];
        const Location *changed =
            in_same_place(older, newer) ? NULL : unknown_to_run(facts, newer, older->run);
        if (changed && unknown_to_run(facts, older, newer->run))
            return refuse(older, newer, changed->path, error);
    }
    return true;
}

bool check_same_code(const Recording *recording, Error *error) {
    NameTable facts = {0};
    bool same = true;
    for (uint32_t i = 0; same && i < recording->jvm_count; i++)
        same = check_places(recording, &recording->jvms[i], &facts, error);
    for (uint32_t i = 0; same && i < recording->tests.count; i++)
        same = check_moved_checkouts(recording, &recording->tests.scopes[i], &facts, error);
    name_table_release(&facts);
    return same;
}
