#include "project/project.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/table.h"
#include "classfile/prefixes.h"
#include "os/os.h"
#include "project/location.h"

#include <limits.h>
#include <pthread.h>
#include <sys/stat.h>

/* A path as someone spelled it. */
typedef struct {
    UT_hash_handle hh;
    Location *location;
    char spelling[];
} Alias;

struct Project {
    pthread_mutex_t lock;
    const Options *options;
    int64_t started_ns;
    Location *locations; /* in class path order */
    Alias *aliases;
    bool has_listed_class_path;
};

Project *project_new(const Options *options) {
    Project *project = calloc(1, sizeof *project);
    if (!project || pthread_mutex_init(&project->lock, NULL) != 0) {
        free(project);
        return NULL;
    }
    project->options = options;
    project->started_ns = clock_unix_ns();
    return project;
}

void project_free(Project *project) {
    for (Location *location = project->locations, *next; location; location = next) {
        next = location->next;
        location_free(location);
    }
    TABLE_FREE(project->aliases);
    pthread_mutex_destroy(&project->lock);
    free(project);
}

static Location *location_at(Project *project, const char *spelling) {
    char *path = path_absolute(spelling);
    if (!path)
        return NULL;
    Location **link = &project->locations;
    while (*link && strcmp((*link)->path, path) != 0)
        link = &(*link)->next;
    if (!*link)
        *link = location_new(path, project->options);
    free(path);
    return *link;
}

static Location *locate(Project *project, Text spelling) {
    Alias *alias;
    HASH_FIND(hh, project->aliases, spelling.chars, (unsigned)spelling.length, alias);
    if (alias)
        return alias->location;
    if (!(alias = calloc(1, sizeof *alias + spelling.length + 1)))
        return NULL;
    memcpy(alias->spelling, spelling.chars, spelling.length);
    Location *location = alias->location = location_at(project, alias->spelling);
    if (location)
        HASH_ADD_KEYPTR(hh, project->aliases, alias->spelling, (unsigned)spelling.length, alias);
    if (!table_added(alias))
        free(alias);
    return location;
}

/* Until the class path is known, locations come in the order in which their classes load. */
static void put_last(Project *project, Location *location) {
    Location **link = &project->locations;
    while (*link) {
        if (*link == location)
            *link = location->next;
        else
            link = &(*link)->next;
    }
    *link = location;
    location->next = NULL;
    location->listed = location->is_in_order = true;
}

void project_add_class_path(Project *project, const char *class_path, bool listed) {
    Text rest = text_of(class_path), entry;
    while (text_split(&rest, ':', &entry)) {
        /* Surefire's booter jar is made for one JVM and only points to the real class path. */
        if (entry.length == 0 || text_contains(entry, "/surefirebooter"))
            continue;
        pthread_mutex_lock(&project->lock);
        Location *location = locate(project, entry);
        project->has_listed_class_path |= listed;
        if (location && listed && !location->is_in_order)
            put_last(project, location);
        pthread_mutex_unlock(&project->lock);
    }
}

/* A test that compiles classes into a directory of its own makes data, not project code. */
static bool was_made_by_this_jvm(const Project *project, const Location *location) {
    struct stat status;
    return location->kind == LOCATION_MIXED && !location->listed && stat(location->path, &status) == 0 &&
           os_modified_ns(&status) > project->started_ns;
}

static CodeRole role_in(const Project *project, Location *location, Text class_name) {
    if (location->kind == LOCATION_DEPENDENCY || !location_holds(location, class_name) ||
        was_made_by_this_jvm(project, location))
        return CODE_OTHER;
    location->listed = true;
    bool is_test =
        location->kind == LOCATION_TESTS ||
        (location->kind == LOCATION_MIXED && is_test_class(location->path, class_name, &location->answers));
    if (prefixes_leave_out(project->options->include, project->options->exclude, class_name, is_test))
        return CODE_OTHER;
    return is_test ? CODE_TEST : CODE_PRODUCTION;
}

CodeRole project_role(Project *project, const char *source, Text class_name) {
    pthread_mutex_lock(&project->lock);
    CodeRole role = CODE_OTHER;
    if (source) {
        Location *location = locate(project, text_of(source));
        role = location ? role_in(project, location, class_name) : CODE_UNDECIDED;
        if (location && location->kind == LOCATION_DEPENDENCY && location->listed)
            role = CODE_DEPENDENCY;
    }
    for (Location *known = project->locations; !source && known && role == CODE_OTHER; known = known->next)
        role = role_in(project, known, class_name);
    pthread_mutex_unlock(&project->lock);
    return role;
}

const char *project_dependency_at(Project *project, const char *path) {
    pthread_mutex_lock(&project->lock);
    Alias *alias;
    HASH_FIND(hh, project->aliases, path, (unsigned)strlen(path), alias);
    const Location *location = alias ? alias->location : project->locations;
    while (!alias && location && strcmp(location->path, path) != 0)
        location = location->next;
    bool found = location && location->kind == LOCATION_DEPENDENCY &&
                 (location->listed || !project->has_listed_class_path);
    pthread_mutex_unlock(&project->lock);
    return found ? location->path : NULL;
}

void project_visit_locations(Project *project,
                             void (*visit)(const char *path, LocationKind kind, void *context),
                             void *context) {
    pthread_mutex_lock(&project->lock);
    for (const Location *location = project->locations; location; location = location->next)
        if (location->listed)
            visit(location->path, location->kind, context);
    pthread_mutex_unlock(&project->lock);
}

bool project_next_location(Project *project, const char **path, LocationKind *kind) {
    pthread_mutex_lock(&project->lock);
    Location *location = project->locations;
    while (location && (!location->listed || location->described))
        location = location->next;
    if (location) {
        location->described = true;
        *path = location->path;
        *kind = location->kind;
    }
    pthread_mutex_unlock(&project->lock);
    return location != NULL;
}
