/* Another version of a jar affects what used its classes or asked for its files, and the classes that name
 * its packages. A library that names them, or that was used together with it, may keep its objects or their
 * results, and so counts as changed too. Assumes that test frameworks and assertions keep nothing, and the
 * JDK only what it loads as a service. */

#include "select/rules/dependencies.h"

#include "base/path.h"
#include "fingerprint/outline.h"
#include "select/graph/linker.h"
#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    JarContents *contents; /* as it is now */
    IdSet old_directories; /* empty unless it is updated */
    uint32_t subject;      /* NO_SUBJECT if none of its classes was watched */
    uint32_t cause;
    bool is_updated;
    bool may_keep; /* it was loaded, and is no test framework */
} Dependency;

typedef struct {
    Impact *impact;
    uint32_t jvm;
    Dependency *all;
    size_t count;
    IdList changed;      /* in the order of their discovery */
    bool *followed;      /* by actor */
    NameTable unwatched; /* packages */
} Search;

/* An agent that was short of memory may have lost the name of a package. */
ClassPathMatch dependencies_match(const Impact *impact, const Jvm *jvm) {
    return class_path_match(impact->comparison, impact->checkout, jvm,
                            impact->is_observed && jvm_observed(jvm, "libraries") && jvm->trouble_count == 0);
}

static const char *name_of(const Dependency *dependency) {
    return path_last_name(text_of(dependency->contents->path)).chars;
}

static bool is_test_framework(const JarContents *jar) {
    static const char *const PACKAGES[] = {"junit/",    "org/apiguardian", "org/assertj/core", "org/hamcrest",
                                           "org/junit", "org/opentest4j",  "org/testng"};
    for (uint32_t i = 0; i < jar->packages.count; i++)
        if (!text_starts_with_any(text_of(name_table_name(&jar->packages, i)), PACKAGES,
                                  sizeof PACKAGES / sizeof *PACKAGES))
            return false;
    return true;
}

static bool had_directory(const Dependency *dependency, DirectoryKind kind, Text directory) {
    return id_set_has(dependency->old_directories, outline_directory_key(kind, directory));
}

/* Now or before. */
static bool has_package(const Dependency *dependency, Text package) {
    return name_table_find(&dependency->contents->packages, package) != NAME_NOT_FOUND ||
           had_directory(dependency, DIRECTORY_OF_CLASSES, package);
}

static bool has_any_package(const Dependency *dependency, const NameTable *packages) {
    for (uint32_t i = 0; i < packages->count; i++)
        if (has_package(dependency, text_of(name_table_name(packages, i))))
            return true;
    return false;
}

static bool is_settled(const Search *search) {
    return search->impact->jvm_causes[search->jvm] != NO_CAUSE;
}

static void run_jvm(Search *search, const Dependency *dependency, const char *why) {
    Impact *impact = search->impact;
    if (!is_settled(search))
        impact_run_jvms(impact, (IdSet){&search->jvm, 1},
                        format_string("%s, and %s %s", impact->causes[dependency->cause].change,
                                      name_of(dependency), why));
}

static void count_as_changed(Search *search, Dependency *dependency, uint32_t cause) {
    dependency->cause = cause;
    id_list_push(&search->changed, (uint32_t)(dependency - search->all));
}

static void count_as_keeper(Search *search, Dependency *keeper, const Dependency *source) {
    char *link = format_string("uses %s, which may hold a result of that", name_of(keeper));
    count_as_changed(search, keeper, impact_derive_cause(search->impact, source->cause, link));
}

static void follow_users(Search *search, const Dependency *dependency, uint32_t subject) {
    const Actors *actors = search->impact->actors;
    for (size_t i = 0; i < actors->readers[subject].count; i++) {
        uint32_t index = actors->readers[subject].ids[i];
        const Actor *user = &actors->all[index];
        if (search->followed[index])
            continue;
        search->followed[index] = true;
        if (user->kind == ACTOR_OUTSIDE)
            run_jvm(search, dependency, "was used outside every test class");
        impact_mark_actor(search->impact, index, dependency->cause);
        for (Dependency *other = search->all; other < search->all + search->count; other++)
            if (other->cause == NO_CAUSE && other->may_keep && actor_used(user, USE_READ, other->subject))
                count_as_keeper(search, other, dependency);
    }
}

/* A class that came or went shows only by its package. */
static bool is_looked_for(const Dependency *dependency, const Subject *subject) {
    if (subject->kind != SUBJECT_RESOURCE && subject->kind != SUBJECT_CLASS_NAME)
        return false;
    char *entry = subject->kind == SUBJECT_RESOURCE
                      ? copy_string(subject->name)
                      : change_entry_name(&(Change){.class_name = text_of(subject->name)});
    Text name = text_of(entry);
    name.length -= text_ends_with(name, "/");
    bool found = name_table_find(&dependency->contents->files, name) != NAME_NOT_FOUND ||
                 has_package(dependency, name) || had_directory(dependency, DIRECTORY_ABOVE_CLASSES, name) ||
                 (text_ends_with(name, ".class") && has_package(dependency, path_parent(name)));
    free(entry);
    return found;
}

static void follow_lookups(Search *search, const Dependency *dependency) {
    const Subjects *subjects = &search->impact->recording->subjects;
    for (uint32_t i = 0; i < subjects->count; i++) {
        if (is_looked_for(dependency, &subjects->all[i])) {
            mark_input(search->impact, i, ALL_MODULES, dependency->cause);
            follow_users(search, dependency, i);
        }
    }
}

static void follow(Search *search, const Dependency *dependency) {
    bool is_used =
        dependency->subject != NO_SUBJECT && search->impact->actors->readers[dependency->subject].count > 0;
    if (dependency->contents->is_unreadable)
        run_jvm(search, dependency, "cannot be read");
    if (has_any_package(dependency, &search->unwatched))
        run_jvm(search, dependency, "has classes whose use is not watched");
    if (is_used && dependency->contents->serves_jdk)
        run_jvm(search, dependency, "offers a service that the JDK may keep");
    if (is_used)
        follow_users(search, dependency, dependency->subject);
    if (dependency->is_updated)
        follow_lookups(search, dependency);
}

/* The first changed dependency that has one of the packages, or NULL. */
static const Dependency *first_named(const Search *search, const NameTable *named) {
    for (size_t i = 0; i < search->changed.count; i++) {
        const Dependency *dependency = &search->all[search->changed.ids[i]];
        if (has_any_package(dependency, named))
            return dependency;
    }
    return NULL;
}

/* To read a field or an annotation, or to inherit, runs no code that has a probe. */
static void find_naming_libraries(Search *search) {
    JarContents **jars = NEW_ARRAY(JarContents *, search->count);
    size_t count = 0;
    for (const Dependency *at = search->all; at < search->all + search->count; at++)
        if (at->cause == NO_CAUSE && at->may_keep)
            jars[count++] = at->contents;
    jars_find_named(jars, count);
    free((void *)jars);
    for (Dependency *at = search->all; at < search->all + search->count; at++) {
        if (at->cause != NO_CAUSE || !at->may_keep)
            continue;
        const Dependency *source = at->contents->is_unreadable ? &search->all[search->changed.ids[0]]
                                                               : first_named(search, &at->contents->named);
        if (source)
            count_as_keeper(search, at, source);
    }
}

/* A keeper's declarations are as they were, so only code that names it can tell, by reading its fields. */
static void mark_naming_class(Search *search, const ClassFile *file) {
    Impact *impact = search->impact;
    NameTable named = {0};
    class_add_named_packages(file, &named);
    const Dependency *source = first_named(search, &named);
    name_table_release(&named);
    if (!source)
        return;
    uint32_t type = graph_link_class(impact->graph, file->name);
    char *link = format_string("uses %s, which names a class of %s", impact->graph->classes[type].name,
                               name_of(source));
    uint32_t cause = impact_derive_cause(impact, source->cause, link);
    if (source->is_updated)
        impact_mark_class(impact, type, cause);
    else
        impact_mark_methods(impact, &impact->graph->classes[type].methods, cause);
}

static void list_dependencies(Search *search, const Succession *successions) {
    Impact *impact = search->impact;
    for (size_t i = 0; i < search->count; i++) {
        const Location *old = successions[i].old, *now = successions[i].now;
        Dependency *dependency = &search->all[i];
        dependency->contents = jars_open(&impact->comparison->snapshots->jars, now->path);
        dependency->subject =
            subjects_find(&impact->recording->subjects, SUBJECT_LIBRARY, text_of(old->path));
        dependency->may_keep =
            (dependency->subject != NO_SUBJECT || has_any_package(dependency, &search->unwatched)) &&
            !is_test_framework(dependency->contents);
        dependency->is_updated = old->digest != now->digest;
        if (!dependency->is_updated)
            continue;
        dependency->old_directories = old->directories;
        uint32_t change = impact_add_change(impact, succession_describe(successions[i]));
        count_as_changed(search, dependency, impact_derive_cause(impact, change, copy_string("uses it")));
        if (strstr(jvm_property(impact->comparison->next_run.asker, "arguments"), now->path))
            run_jvm(search, dependency, "is named in the JVM's options");
    }
}

static void search_jvm(Impact *impact, uint32_t jvm, ClassPathMatch match) {
    Search search = {impact, jvm, NEW_ARRAY(Dependency, match.count), match.count,
                     .followed = NEW_ARRAY(bool, impact->actors->count)};
    impact->has_new_dependency = true;
    const Subjects *subjects = &impact->recording->subjects;
    for (const Subject *at = subjects->all; at < subjects->all + subjects->count; at++)
        if (at->kind == SUBJECT_UNWATCHED)
            name_table_add(&search.unwatched, text_of(at->name));
    list_dependencies(&search, match.all);
    for (size_t i = 0; i < search.changed.count && !is_settled(&search); i++) {
        follow(&search, &search.all[search.changed.ids[i]]);
        if (i + 1 == search.changed.count && !is_settled(&search))
            find_naming_libraries(&search);
    }
    for (size_t i = 0; i < impact->graph->file_count && !is_settled(&search); i++)
        mark_naming_class(&search, impact->graph->files[i]);
    id_list_release(&search.changed);
    name_table_release(&search.unwatched);
    free(search.followed);
    free(search.all);
}

static void start(Impact *impact) {
    for (uint32_t jvm = 0; jvm < impact->recording->jvm_count && impact->comparison->next_run.asker; jvm++) {
        ClassPathMatch match = dependencies_match(impact, &impact->recording->jvms[jvm]);
        bool has_update = false;
        for (size_t i = 0; i < match.count; i++)
            has_update |= match.all[i].old->digest != match.all[i].now->digest;
        if (has_update && impact->jvm_causes[jvm] == NO_CAUSE)
            search_jvm(impact, jvm, match);
        free(match.all);
        free(match.difference);
    }
}

const Rule rule_dependencies = {"dependency", .start = start};
