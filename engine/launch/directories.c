#include "launch/directories.h"

#include "base/path.h"
#include "support/memory.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define STORE ".coppice"

static bool check_unused(const char *path, Error *error) {
    DIR *directory = opendir(path);
    if (!directory)
        return error_set(error, "cannot record into %s: %s", path, strerror(errno));
    struct dirent *entry = readdir(directory);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(directory);
    closedir(directory);
    if (entry)
        return error_set(error, "%s is not empty; a recording needs a new or empty directory", path);
    return access(path, W_OK) == 0 || error_set(error, "cannot record into %s: %s", path, strerror(errno));
}

static char *make_wanted(const char *wanted, Error *error) {
    if (!path_make_directories(wanted)) {
        error_format(error, "cannot make %s: %s", wanted, strerror(errno));
        return NULL;
    }
    return check_unused(wanted, error) ? copy_string(wanted) : NULL;
}

void recordings_directory_make(void) {
    FILE *ignore = mkdir(STORE, 0777) == 0 ? fopen(STORE "/.gitignore", "w") : NULL;
    if (ignore) {
        fputs("*\n", ignore);
        fclose(ignore);
    }
}

static char *make_next(Error *error) {
    recordings_directory_make();
    for (;; sleep(1)) {
        char name[32];
        time_t now = time(NULL);
        strftime(name, sizeof name, "%Y-%m-%dT%H-%M-%SZ", gmtime_r(&now, &(struct tm){0}));
        char *path = format_string(STORE "/%s", name);
        if (mkdir(path, 0777) == 0)
            return path;
        int failure = errno;
        free(path);
        if (failure != EEXIST) {
            error_format(error, "cannot make a recording under " STORE ": %s", strerror(failure));
            return NULL;
        }
    }
}

char *recording_directory_make(const char *wanted, Error *error) {
    return wanted ? make_wanted(wanted, error) : make_next(error);
}

char *scratch_directory_make(Error *error) {
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent)
        parent = "/tmp";
    char *pattern = format_string("%s/coppice-XXXXXX", parent);
    char *path = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (!path)
        error_format(error, "cannot make a temporary directory in %s: %s", parent, strerror(errno));
    free(pattern);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void directory_remove(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
