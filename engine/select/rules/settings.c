/* Whatever read a system property or an environment variable is affected when its value differs. Only the JVM
 * that is about to run knows those values, so `select` cannot apply this. Assumes that whatever takes all
 * properties has no use for those that describe the machine, and that a logger which takes everything
 * changes no result. */

#include "fingerprint/settings.h"
#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

static bool is_ignored(const Impact *impact, const char *kind, const char *name) {
    return comparison_ignores_named(impact->comparison, kind, name);
}

/* The name of a property that `one` has and `other` has not, or not with that value; or NULL. */
static const char *property_unlike(const Impact *impact, const Jvm *one, const Jvm *other,
                                   const char *wanted) {
    for (const Property *at = one->properties; at < one->properties + one->property_count; at++) {
        if (!text_starts_with(text_of(at->key), SETTING_PREFIX))
            continue;
        const char *name = at->key + strlen(SETTING_PREFIX);
        if ((strcmp(wanted, "*") == 0 ? setting_reach(text_of(name)) == SETTING_OF_BUILD
                                      : strcmp(name, wanted) == 0) &&
            strcmp(at->value, jvm_property(other, at->key)) != 0 && !is_ignored(impact, "property", name))
            return name;
    }
    return NULL;
}

/* Here and below, the result describes a change, or is NULL. */
static char *compare_property(const Impact *impact, const Subject *subject) {
    const Jvm *asker = impact->comparison->next_run.asker;
    const Recording *recording = impact->recording;
    const char *name = NULL;
    for (const Jvm *jvm = recording->jvms; asker && !name && jvm < recording->jvms + recording->jvm_count;
         jvm++)
        if (!(name = property_unlike(impact, jvm, asker, subject->name)))
            name = property_unlike(impact, asker, jvm, subject->name);
    return name ? format_string("the property %s changed", name) : NULL;
}

static char *compare_variable(const Impact *impact, const Subject *subject) {
    const char *home = getenv("HOME");
    Whereabouts where = {impact->comparison->top, impact->library->java_home, home ? home : ""};
    if (!impact->comparison->next_run.has_environment || is_ignored(impact, "env", subject->name) ||
        variable_digest(text_of(subject->name), where) == subject->digest)
        return NULL;
    return strcmp(subject->name, "*") == 0
               ? copy_string("the environment changed")
               : format_string("the environment variable %s changed", subject->name);
}

/* Outside the tests, the framework looks at all properties to find its own. */
static bool only_framework_reads(const Impact *impact, uint32_t subject) {
    const IdList *readers = &impact->actors->readers[subject];
    return readers->count == 0 || (impact->actors->all[readers->ids[0]].kind == ACTOR_OUTSIDE &&
                                   read_only_by(impact, subject, site_is_runners));
}

static bool site_is_loggers(const Site *site) {
    return name_is_in_package(site->reader, "org.apache.logging") ||
           name_is_in_package(site->reader, "ch.qos.logback");
}

static void start(Impact *impact) {
    const Subjects *subjects = &impact->recording->subjects;
    for (uint32_t i = 0; i < subjects->count; i++) {
        const Subject *subject = &subjects->all[i];
        char *change = subject->kind == SUBJECT_PROPERTY   ? compare_property(impact, subject)
                       : subject->kind == SUBJECT_VARIABLE ? compare_variable(impact, subject)
                                                           : NULL;
        if (change && !(strcmp(subject->name, "*") == 0 &&
                        (only_framework_reads(impact, i) || read_only_by(impact, i, site_is_loggers))))
            mark_input(impact, i, ALL_MODULES, impact_add_change(impact, change));
        else
            free(change);
    }
}

const Rule rule_settings = {"setting", .start = start};
