#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

Text path_last_name(Text path) {
    const char *slash = text_find_last(path, '/');
    size_t start = slash ? (size_t)(slash - path.chars) + 1 : 0;
    return (Text){path.chars + start, path.length - start};
}

Text path_parent(Text path) {
    size_t name = path_last_name(path).length;
    return (Text){path.chars, path.length > name ? path.length - name - 1 : 0};
}

char *path_absolute(const char *path) {
    char *absolute = realpath(path, NULL);
    if (absolute || path[0] == '/')
        return absolute ? absolute : strdup(path);
    char *working = getcwd(NULL, 0);
    if (!working || asprintf(&absolute, "%s/%s", working, path) < 0)
        absolute = NULL;
    free(working);
    return absolute;
}

bool path_make_directories(const char *path) {
    char parent[PATH_MAX];
    for (const char *slash = *path ? strchr(path + 1, '/') : NULL; slash; slash = strchr(slash + 1, '/'))
        if (snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path) < PATH_MAX)
            mkdir(parent, 0777);
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

typedef struct {
    size_t root_length;
    DirectoryChoice *enters;
    FileVisit *visit;
    void *context;
    Error *error;
} Walk;

typedef struct Directory {
    const char *path;
    struct stat status;
    const struct Directory *outer;
} Directory;

static bool is_being_walked(const Directory *directory, const struct stat *status) {
    for (; directory; directory = directory->outer)
        if (directory->status.st_dev == status->st_dev && directory->status.st_ino == status->st_ino)
            return true;
    return false;
}

static bool walk_directory(const Walk *walk, const Directory *directory);

/* An entry that cannot be examined is a broken link, or has just gone. */
static bool walk_entry(const Walk *walk, const Directory *directory, const char *name) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return true;
    char *path;
    const char *slash = text_ends_with(text_of(directory->path), "/") ? "" : "/";
    if (asprintf(&path, "%s%s%s", directory->path, slash, name) < 0)
        return error_set(walk->error, "out of memory");
    Text below = text_of(path + walk->root_length + strspn(path + walk->root_length, "/"));
    struct stat status;
    bool done = true, exists = stat(path, &status) == 0;
    if (exists && S_ISREG(status.st_mode))
        done = walk->visit(path, below, &status, walk->context, walk->error);
    else if (exists && S_ISDIR(status.st_mode) &&
             (walk->enters ? walk->enters(path, below) : name[0] != '.') &&
             !is_being_walked(directory, &status))
        done = walk_directory(walk, &(Directory){path, status, directory});
    free(path);
    return done;
}

static bool walk_directory(const Walk *walk, const Directory *directory) {
    DIR *listing = opendir(directory->path);
    if (!listing)
        return error_set(walk->error, "%s: %s", directory->path, strerror(errno));
    bool done = true;
    for (struct dirent *entry; done && (errno = 0, entry = readdir(listing));)
        done = walk_entry(walk, directory, entry->d_name);
    if (done && errno != 0)
        done = error_set(walk->error, "%s: %s", directory->path, strerror(errno));
    closedir(listing);
    return done;
}

bool path_walk_files(const char *root, DirectoryChoice *enters, FileVisit *visit, void *context,
                     Error *error) {
    Directory top = {.path = root};
    if (stat(root, &top.status) != 0)
        return error_set(error, "%s: %s", root, strerror(errno));
    return walk_directory(&(Walk){strlen(root), enters, visit, context, error}, &top);
}
