/* Whatever asked a class loader for a name is affected when the file of that name changes, comes or goes. The
 * name of a directory is how a scan begins. Assumes that a resource which nothing asked for matters to no
 * test, unless the JVM or the test framework reads it unasked. */

#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

static bool is_packed(const Counterpart *part) {
    return part->jar != NO_PART || text_ends_with(text_of(part->path), ".jar");
}

/* Only in a jar does the JVM read a manifest, or the classes for later JDKs. A directory of those that is on
 * the class path itself is a part of its own. */
static bool is_read_unasked(const Counterpart *part, Text name) {
    if (text_is(name, "META-INF/MANIFEST.MF") || text_starts_with(name, "META-INF/versions/"))
        return is_packed(part) || text_ends_with(name, "/module-info.class");
    return text_ends_with(name, ".class") || text_is(name, "junit-platform.properties") ||
           text_starts_with(name, "META-INF/services/org.junit.") ||
           text_starts_with(name, "META-INF/services/org.testng.");
}

static bool lies_below(const char *entry, const char *directory) {
    Text name = text_of(directory);
    name.length -= text_ends_with(name, "/");
    return name.length == 0 || path_below(entry, name);
}

static bool had_any_below(const Listing *listing, const char *directory) {
    bool found = false;
    for (const Item *item = listing->items; item < listing->items + listing->count && !found; item++) {
        if (item->print.kind != PRINT_CLASS && item->print.kind != PRINT_RESOURCE)
            continue;
        char *entry = change_entry_name(&(Change){.class_name = item->class_name, .print = item->print});
        found = lies_below(entry, directory);
        free(entry);
    }
    return found;
}

/* A scan of a directory goes on through files, for which there is a rule. In a jar it leaves no further
 * trace. */
static bool is_scanned(const Impact *impact, const Change *change, const char *entry, const char *directory) {
    const Counterpart *part = &impact->checkout->parts[change->part];
    return lies_below(entry, directory) &&
           (is_packed(part) ||
            (change->kind == CHANGE_ADDED && !had_any_below(&part->source->listing, directory)));
}

static Modules modules_that_see(const Impact *impact, const CodeSource *source) {
    const Recording *recording = impact->recording;
    Modules modules = 0;
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        if (jvm_sees(recording, &recording->jvms[i], source))
            modules |= impact->actors->modules_of[i];
    return modules;
}

static void on_change(Impact *impact, const Change *change, uint32_t cause) {
    if (change->print.kind == PRINT_BUILD_FILE)
        return;
    if (change->print.kind == PRINT_RESOURCE &&
        is_read_unasked(&impact->checkout->parts[change->part], change->print.name))
        run_jvms_for_file(impact, change, cause);
    const Subjects *subjects = &impact->recording->subjects;
    char *entry = change_entry_name(change);
    for (uint32_t i = 0; i < subjects->count; i++) {
        const Subject *subject = &subjects->all[i];
        if (subject->kind == SUBJECT_RESOURCE &&
            (strcmp(subject->name, entry) == 0 || is_scanned(impact, change, entry, subject->name)) &&
            (!read_only_by(impact, i, site_is_scanners) || change_shows_to_scanner(impact, change)))
            mark_input(impact, i, modules_that_see(impact, impact->checkout->parts[change->part].source),
                       cause);
    }
    free(entry);
}

const Rule rule_resources = {"resource", .on_change = on_change};
