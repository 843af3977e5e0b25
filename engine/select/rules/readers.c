#include "select/rules/readers.h"

#include "base/path.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

bool name_is_in_package(const char *class_name, const char *package) {
    return text_starts_with(text_of(class_name), package) && class_name[strlen(package)] == '.';
}

bool site_is_runners(const Site *site) {
    static const char *const runners[] = {"com.gradle", "junit",     "org.apache.maven", "org.gradle",
                                          "org.jacoco", "org.junit", "org.testng",       "worker.org.gradle"};
    for (size_t i = 0; i < sizeof runners / sizeof *runners; i++)
        if (name_is_in_package(site->reader, runners[i]))
            return true;
    return false;
}

bool site_is_scanners(const Site *site) {
    return site_is_runners(site) || name_is_in_package(site->reader, "org.springframework") ||
           name_is_in_package(site->reader, "org.aspectj");
}

bool read_only_by(const Impact *impact, uint32_t subject, bool (*passes)(const Site *site)) {
    const IdList *sites = &impact->actors->sites[subject];
    for (size_t i = 0; i < sites->count; i++)
        if (!passes(&impact->recording->subjects.sites[sites->ids[i]]))
            return false;
    return sites->count > 0;
}

void mark_actors(Impact *impact, const IdList *actors, Modules modules, uint32_t cause,
                 const char *link_format, ...) {
    uint32_t derived = NO_CAUSE;
    for (size_t i = 0; i < actors->count; i++) {
        if (impact->findings[actors->ids[i]].cause != NO_CAUSE ||
            !(impact->actors->all[actors->ids[i]].modules & modules))
            continue;
        if (derived == NO_CAUSE) {
            char *link;
            va_list arguments;
            va_start(arguments, link_format);
            if (vasprintf(&link, link_format, arguments) < 0)
                out_of_memory();
            va_end(arguments);
            derived = impact_derive_cause(impact, cause, link);
        }
        impact_mark_actor(impact, actors->ids[i], derived);
    }
}

void mark_input(Impact *impact, uint32_t subject, Modules modules, uint32_t cause) {
    const Subject *input = &impact->recording->subjects.all[subject];
    const IdList *readers = &impact->actors->readers[subject];
    for (size_t i = 0; i < readers->count; i++)
        if (impact->actors->all[readers->ids[i]].modules & modules)
            impact->subject_causes[subject] = cause_more_direct(impact->subject_causes[subject], cause);
    if (subject_is_of_class(input->kind))
        mark_actors(impact, readers, modules, cause, "%s %s",
                    input->kind == SUBJECT_CLASS_NAME ? "looked for" : "reflected on", input->name);
    else if (input->kind == SUBJECT_PROPERTY || input->kind == SUBJECT_VARIABLE)
        mark_actors(impact, readers, modules, cause, "read it");
    else
        mark_actors(
            impact, readers, modules, cause, "%s %s", input->kind == SUBJECT_PRESENCE ? "looked for" : "read",
            input->kind == SUBJECT_RESOURCE ? input->name : path_last_name(text_of(input->name)).chars);
}

static bool is_anonymous(Text class_name) {
    const char *dollar = text_find_last(class_name, '$');
    return dollar && dollar + 1 < class_name.chars + class_name.length && isdigit((unsigned char)dollar[1]);
}

bool change_shows_to_scanner(const Impact *impact, const Change *change) {
    if (change->class_name.length == 0)
        return change->print.kind == PRINT_RESOURCE;
    if (change->kind == CHANGE_CONTENTS || change->print.kind == PRINT_FIELD ||
        is_anonymous(change->class_name))
        return false;
    /* If a scanner took it by its name or supertypes, it was loaded, which other rules see. */
    if (change->kind == CHANGE_REMOVED && !(change->print.flags & PRINT_ANNOTATED))
        return false;
    return (change->print.kind == PRINT_CLASS ||
            ((change->print.flags | change->old_flags) & PRINT_ANNOTATED)) &&
           !graph_has_tests(impact->graph, change_class(impact, change));
}

char *change_entry_name(const Change *change) {
    if (change->class_name.length == 0)
        return copy_text(change->print.name);
    char *name = format_string("%.*s.class", TEXT_ARGS(change->class_name));
    for (char *at = name, *end = strrchr(name, '.'); at < end; at++)
        if (*at == '.')
            *at = '/';
    return name;
}
