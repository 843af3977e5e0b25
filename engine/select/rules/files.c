/* Whatever read a file of the checkout, listed a directory or looked for a path is affected when that
 * differs. Assumes that Spring and AspectJ read only the declarations in a class file, and that the build
 * tool's own files matter to no test. */

#include "fingerprint/file_digest.h"
#include "fingerprint/stamps.h"
#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

/* The innermost, since a jar may lie in a directory of classes. */
static uint32_t part_around(const Checkout *checkout, const char *path, const char **name) {
    uint32_t found = NO_PART;
    for (uint32_t i = 0; i < checkout->count; i++) {
        const char *below = path_below(path, text_of(checkout->parts[i].path));
        if (below && (found == NO_PART || strlen(below) < strlen(*name))) {
            found = i;
            *name = below;
        }
    }
    return found;
}

/* The first change to that file of a part, or among the names in that directory or anything in that jar. */
static uint32_t change_at(const Impact *impact, uint32_t part, const char *name, bool for_scanner) {
    const Changes *changes = &impact->comparison->changes;
    bool is_jar = text_ends_with(text_of(impact->checkout->parts[part].path), ".jar");
    uint32_t cause = NO_CAUSE;
    for (size_t i = 0; i < changes->count && cause == NO_CAUSE; i++) {
        const Change *change = &changes->changes[i];
        if (change->part != part || change->print.kind == PRINT_BUILD_FILE)
            continue;
        char *entry = change_entry_name(change);
        bool is_listed = change->kind <= CHANGE_REMOVED &&
                         (change->print.kind == PRINT_CLASS || change->print.kind == PRINT_RESOURCE);
        if ((is_jar || strcmp(entry, name) == 0 ||
             (is_listed && (!*name || path_below(entry, text_of(name))))) &&
            (!for_scanner || change_shows_to_scanner(impact, change)))
            cause = impact->change_causes[i];
        free(entry);
    }
    return cause;
}

static char *describe(const Impact *impact, const Subject *subject, const char *path, uint64_t digest) {
    return format_string("%s %s", comparison_short_path(impact->comparison, path),
                         digest == 0            ? "was removed"
                         : subject->digest == 0 ? "was added"
                                                : "changed");
}

/* A test may read the very bytes that a scanner only skims. */
static void mark_reading_tests(Impact *impact, uint32_t subject, uint32_t cause) {
    IdList tests = impact->actors->readers[subject];
    while (tests.count > 0 && impact->actors->all[tests.ids[tests.count - 1]].kind != ACTOR_TEST)
        tests.count--;
    mark_actors(impact, &tests, ALL_MODULES, cause, "read that class's file");
}

/* The fingerprints know better than a digest what a build has only stamped or packed anew. */
static void compare_in_part(Impact *impact, uint32_t index, const char *path, uint64_t digest, uint32_t part,
                            const char *name) {
    const Subject *subject = &impact->recording->subjects.all[index];
    bool is_class = text_ends_with(text_of(name), ".class"),
         is_scanned = read_only_by(impact, index, site_is_scanners);
    if (is_class && subject->kind == SUBJECT_PRESENCE && digest != 0 && subject->digest != 0)
        return;
    uint32_t cause = change_at(impact, part, name, is_scanned), any = change_at(impact, part, name, false);
    bool goes_by_prints = may_hold_stamps(text_of(name)) ||
                          text_ends_with(text_of(impact->checkout->parts[part].path), ".jar") ||
                          (is_scanned && (is_class || any != NO_CAUSE));
    if (cause == NO_CAUSE && !goes_by_prints) {
        cause = impact_add_cause(impact, describe(impact, subject, path, digest));
        impact->causes[cause].is_of_code = is_class;
    }
    if (cause != NO_CAUSE)
        mark_input(impact, index, ALL_MODULES, cause);
    else if (any != NO_CAUSE)
        mark_reading_tests(impact, index, any);
}

static bool site_is_build_tools(const Site *site) {
    return site_is_runners(site) && !strstr(site->reader, "junit.") &&
           !name_is_in_package(site->reader, "org.testng");
}

static void compare(Impact *impact, uint32_t index, const char *path) {
    const Subject *subject = &impact->recording->subjects.all[index];
    const char *name = NULL;
    uint32_t part = part_around(impact->checkout, path, &name);
    if ((part != NO_PART && impact->checkout->parts[part].source->kind == LOCATION_DEPENDENCY) ||
        read_only_by(impact, index, site_is_build_tools) ||
        comparison_ignores(impact->comparison, impact->checkout, path))
        return;
    uint64_t digest = file_digest(subject->kind, path);
    if (digest != subject->digest && part != NO_PART)
        compare_in_part(impact, index, path, digest, part, name);
    else if (digest != subject->digest)
        mark_input(impact, index, ALL_MODULES,
                   impact_add_change(impact, describe(impact, subject, path, digest)));
}

static void start(Impact *impact) {
    const Subjects *subjects = &impact->recording->subjects;
    for (uint32_t i = 0; i < subjects->count; i++) {
        const Subject *subject = &subjects->all[i];
        if (!subject_is_path(subject) || subject->digest == DIGEST_OUTPUT ||
            impact->actors->readers[i].count == 0)
            continue;
        char *path = checkout_path_of(impact->checkout, subject->name);
        compare(impact, i, path);
        free(path);
    }
}

const Rule rule_files = {"file", .start = start};
