/* A JVM runs whole after a change of its JDK, of its list of dependencies or of a build file, or if the
 * recording cannot say what it ran on. Assumes that a build file acts only on the code below it, and so on
 * the JVMs that see that code. */

#include "fingerprint/outline.h"
#include "fingerprint/snapshot.h"
#include "select/checkout/jdk.h"
#include "select/rules/dependencies.h"
#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

/* Here and below, the result says why the JVM must run, or is NULL. */
static char *compare_jdk(const Jvm *jvm, const char *java_version) {
    const char *recorded = jvm_property(jvm, "java.version"), *home = jvm_property(jvm, "java.home");
    char *version = java_version ? copy_string(java_version) : jdk_version_at(home);
    char *why = NULL;
    if (!version)
        why = format_string("the recorded JDK, %s, is gone or has no 'release' file (--java-home names the "
                            "one to compare)",
                            home);
    else if (strcmp(version, recorded) != 0)
        why = format_string("the JDK changed from %s to %s (--java-home names the one to compare)", recorded,
                            version);
    free(version);
    return why;
}

static char *compare_jvm(const Impact *impact, const Jvm *jvm) {
    const Comparison *comparison = impact->comparison;
    if (jvm->time_only)
        return NULL;
    if (!jvm->closed)
        return format_string("%s was cut short, so it may lack part of its class path", jvm->file);
    for (uint32_t i = 0; i < jvm->trouble_count; i++)
        if (strstr(jvm->troubles[i], SNAPSHOT_TROUBLE))
            return format_string("the recording lacks part of its class path: %s", jvm->troubles[i]);
    if (jvm->location_count == 0)
        return format_string("%s does not say which code it ran", jvm->file);
    if (comparison->next_run.asker) {
        ClassPathMatch match = dependencies_match(impact, jvm);
        free(match.all);
        return match.difference;
    }
    return comparison->next_run.trusts_build ? NULL : compare_jdk(jvm, comparison->java_version);
}

static void start(Impact *impact) {
    const Comparison *comparison = impact->comparison;
    for (size_t i = 0; i < comparison->part_count; i++)
        if (comparison->problems[i])
            impact_run_jvms_with_source(impact, impact->checkout->parts[i].source,
                                        copy_string(comparison->problems[i]));
    for (uint32_t i = 0; i < impact->recording->jvm_count; i++) {
        char *why = compare_jvm(impact, &impact->recording->jvms[i]);
        if (why)
            impact_run_jvms(impact, (IdSet){&i, 1}, why);
    }
}

/* A shaded jar may hold the class under another name, by which the tests ran it. */
static bool is_missing_from_its_jar(const Impact *impact, const Change *change) {
    const Counterpart *part = &impact->checkout->parts[change->part];
    Item type = {change->class_name, .print = {.kind = PRINT_CLASS, .name = change->class_name}};
    return part->jar != NO_PART && listing_find(&part->source->listing, &type) &&
           !listing_find(&impact->checkout->parts[part->jar].source->listing, &type);
}

/* One that cannot be read has changed, which runs its JVMs anyway. */
static bool is_dependency_with(Impact *impact, const Counterpart *part, const char *class_file) {
    return part->source->kind == LOCATION_DEPENDENCY &&
           name_table_find(&jars_open(&impact->comparison->snapshots->jars, part->path)->classes,
                           entry_public_name(text_of(class_file))) != NAME_NOT_FOUND;
}

/* The libraries' own use of a class is not observed, and one of the two now hides the other or no longer. */
static void run_jvms_with_namesake(Impact *impact, const Change *change, uint32_t cause) {
    const Recording *recording = impact->recording;
    const Counterpart *parts = impact->checkout->parts;
    char *entry = change_entry_name(change);
    for (uint32_t part = 0; part < impact->checkout->count; part++) {
        if (!is_dependency_with(impact, &parts[part], entry))
            continue;
        for (uint32_t i = 0; i < recording->jvm_count; i++)
            if (jvm_sees(recording, &recording->jvms[i], parts[part].source) &&
                jvm_sees(recording, &recording->jvms[i], parts[change->part].source))
                impact_run_jvms(impact, (IdSet){&i, 1},
                                format_string("%s, and %s has a class of that name",
                                              impact->causes[cause].change,
                                              comparison_short_path(impact->comparison, parts[part].path)));
    }
    free(entry);
}

static void on_change(Impact *impact, const Change *change, uint32_t cause) {
    const Counterpart *part = &impact->checkout->parts[change->part];
    if (change->print.kind == PRINT_BUILD_FILE) {
        run_jvms_for_file(impact, change, cause);
    } else if (is_missing_from_its_jar(impact, change)) {
        const Counterpart *jar = &impact->checkout->parts[part->jar];
        impact_run_jvms_with_source(impact, jar->source,
                                    format_string("%s, and %s may hold that class under another name",
                                                  impact->causes[cause].change,
                                                  comparison_short_path(impact->comparison, jar->path)));
    } else if (change->print.kind == PRINT_CLASS &&
               (change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED)) {
        run_jvms_with_namesake(impact, change, cause);
    }
}

const Rule rule_environment = {"environment", .start = start, .on_change = on_change};
