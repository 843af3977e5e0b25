#include "import/recording_paths.h"

#include "import/recording_file.h"
#include "support/memory.h"
#include "support/terminal.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Enough for downloaded artifacts of shards of nights, and it ends any loop of links. */
enum { DEEPEST_DIRECTORY = 4 };

void path_list_release(PathList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->paths[i]);
    free(list->paths);
    *list = (PathList){0};
}

void path_list_add(PathList *list, const char *path) {
    RESERVE(list->paths, list->capacity, list->count + 1);
    list->paths[list->count++] = copy_string(path);
}

bool path_is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_baseline(const char *path) {
    char *marker = format_string("%s/" BASELINE_MARKER, path);
    bool exists = access(marker, F_OK) == 0;
    free(marker);
    return exists;
}

/* Hidden files are editors' and archivers' litter, such as ._name.coppice from a Mac. */
static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

bool directory_list(const char *directory, PathList *children, Error *error) {
    struct dirent **entries;
    int count = scandir(directory, &entries, is_visible, alphasort);
    if (count < 0)
        return error_set(error, "%s: %s", directory, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *path = format_string("%s%s%s", directory, text_ends_with(text_of(directory), "/") ? "" : "/",
                                   entries[i]->d_name);
        path_list_add(children, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return true;
}

static bool add_files_below(const char *directory, int depth, PathList *files, Error *error) {
    PathList children = {0};
    bool listed = directory_list(directory, &children, error);
    for (size_t i = 0; listed && i < children.count; i++) {
        if (path_is_directory(children.paths[i]))
            listed = depth == DEEPEST_DIRECTORY || path_is_baseline(children.paths[i]) ||
                     add_files_below(children.paths[i], depth + 1, files, error);
        else if (text_ends_with(text_of(children.paths[i]), RECORDING_SUFFIX))
            path_list_add(files, children.paths[i]);
    }
    path_list_release(&children);
    return listed;
}

bool recording_files(const char *path, PathList *files, Error *error) {
    size_t before = files->count;
    if (!path_is_directory(path))
        path_list_add(files, path);
    else if (!add_files_below(path, 0, files, error))
        return false;
    return files->count > before ||
           error_set(error, "%s: not a recording: it holds no *" RECORDING_SUFFIX " file", path);
}

typedef enum { HOLDS_NOTHING, HOLDS_PARTIAL_RUN, HOLDS_TIMES, HOLDS_PATHS } Holding;

/* A damaged recording is not passed over: loading it will say what is wrong. */
static Holding holding_of(const char *directory) {
    PathList files = {0};
    Error ignored;
    Holding holding = add_files_below(directory, 0, &files, &ignored) ? HOLDS_NOTHING : HOLDS_PATHS;
    for (size_t i = 0; holding == HOLDS_NOTHING && i < files.count; i++) {
        Survey survey;
        if (!recording_file_survey(files.paths[i], SURVEY_TO_FIRST_TEST, &survey, &ignored))
            holding = HOLDS_PATHS;
        else if (survey.jvm.partial)
            holding = HOLDS_PARTIAL_RUN;
        else if (survey.has_tests)
            holding = survey.jvm.time_only ? HOLDS_TIMES : HOLDS_PATHS;
        jvm_release(&survey.jvm);
    }
    path_list_release(&files);
    return holding;
}

/* With `most` of 0, takes the newest, and if that holds only times also the newest with paths. */
static bool add_newest(size_t most, PathList *directories, Error *error) {
    PathList all = {0};
    if (path_is_directory(RECORDINGS_DIRECTORY) && !directory_list(RECORDINGS_DIRECTORY, &all, error))
        return false;
    IdList chosen = {0};
    const char *empty = NULL;
    bool done = false, saw_partial = false;
    for (size_t i = all.count; i-- > 0 && !done;) {
        if (!path_is_directory(all.paths[i]) || path_is_baseline(all.paths[i]))
            continue;
        Holding holding = holding_of(all.paths[i]);
        saw_partial |= holding == HOLDS_PARTIAL_RUN;
        if (holding == HOLDS_NOTHING && !empty && chosen.count == 0)
            empty = all.paths[i];
        if (holding == HOLDS_PATHS || (holding == HOLDS_TIMES && (most || chosen.count == 0)))
            id_list_push(&chosen, (uint32_t)i);
        done = most ? chosen.count == most : holding == HOLDS_PATHS;
    }
    bool found = chosen.count > 0;
    if (found && empty)
        notice("passing over %s, which holds no tests", empty);
    while (chosen.count > 0)
        path_list_add(directories, all.paths[chosen.ids[--chosen.count]]);
    id_list_release(&chosen);
    path_list_release(&all);
    return found || error_set(error,
                              "no %s in " RECORDINGS_DIRECTORY
                              "/; make one with 'coppice record -- mvn test', or name one",
                              saw_partial ? "recording of a full run" : "recording");
}

bool recordings_newest(size_t most, PathList *directories, Error *error) {
    return add_newest(most ? most : 1, directories, error);
}

bool recordings_default(PathList *directories, Error *error) {
    return add_newest(0, directories, error);
}
