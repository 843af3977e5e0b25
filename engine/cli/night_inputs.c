#include "cli/night_inputs.h"

#include "cli/inputs.h"
#include "diff/noise.h"
#include "import/load_input.h"
#include "import/load_recording.h"
#include "import/recording_paths.h"

#include <libgen.h>

static bool check_room(const Nights *nights, const char *path, bool is_matrix, Error *error) {
    if (nights->count == MOST_NIGHTS)
        return error_set(error, "%s: at most %d recordings can be compared; leave out the oldest", path,
                         MOST_NIGHTS);
    return nights->count == 0 || nights->are_matrices == is_matrix ||
           error_set(error, "%s: matrices and recordings cannot be compared with each other", path);
}

static bool add_matrix(Nights *nights, const char *path, Error *error) {
    Input matrix;
    if (!input_load(&matrix, &path, 1, (Criterion){0}, error))
        return false;
    nights_add_matrix(nights, matrix);
    return true;
}

static bool add_recording(Nights *nights, const char *const *paths, size_t count, Error *error) {
    Recording recording;
    if (!recording_load(&recording, paths, count, (LoadOptions){.tree = &nights->tree}, error))
        return false;
    /* The comparison itself says when a run was under a plan. */
    Recording whole = recording;
    whole.partial = false;
    warn_of_missing_data(&whole);
    nights_add(nights, recording);
    return true;
}

bool load_night(Nights *nights, const char *path, Error *error) {
    bool is_matrix = path_is_matrix(path);
    return check_room(nights, path, is_matrix, error) &&
           (is_matrix ? add_matrix(nights, path, error) : add_recording(nights, &path, 1, error));
}

static bool add_recordings_at(const char *path, NameTable *recordings, Error *error) {
    PathList files = {0};
    bool listed = recording_files(path, &files, error);
    for (size_t i = 0; listed && i < files.count; i++)
        name_table_add(recordings,
                       text_of(strcmp(files.paths[i], path) == 0 ? path : dirname(files.paths[i])));
    path_list_release(&files);
    return listed;
}

static bool share_a_test(const Recording *a, const Recording *b) {
    for (const Scope *test = b->tests.scopes; test < b->tests.scopes + b->tests.count; test++)
        if (scope_named(&a->tests, test->name) ||
            (test->former_name && scope_named(&a->tests, test->former_name)))
            return true;
    return false;
}

/* Whether the last recording belongs to the night that those from `first` on make. */
static bool continues_night(const Nights *nights, uint32_t first) {
    const Recording *last = nights_new(nights);
    if (nights->are_matrices)
        return false;
    if (last->time_only && !last[-1].time_only)
        return last->code_digest == last[-1].code_digest;
    for (const Recording *part = &nights->recordings[first]; part < last; part++)
        if (share_a_test(part, last))
            return false;
    return true;
}

/* Replaces the recordings from `first` up to `end`, which came from `paths`, with their sum. */
static bool join_parts(Nights *nights, uint32_t first, uint32_t end, const char *const *paths, Error *error) {
    if (end - first < 2)
        return true;
    Recording sum;
    if (!recording_load(&sum, paths, end - first, (LoadOptions){.tree = &nights->tree}, error))
        return false;
    nights_replace(nights, first, end, sum);
    return true;
}

static bool load_recordings(Nights *nights, const char *const *paths, size_t count, Error *error) {
    uint32_t first = nights->count;
    size_t first_path = 0;
    for (size_t i = 0; i < count; i++) {
        if (!load_night(nights, paths[i], error))
            return false;
        if (i == first_path || continues_night(nights, first))
            continue;
        if (!join_parts(nights, first, nights->count - 1, paths + first_path, error))
            return false;
        first = nights->count - 1;
        first_path = i;
    }
    return join_parts(nights, first, nights->count, paths + first_path, error);
}

bool load_nights(Nights *nights, const char *const *paths, size_t count, Error *error) {
    NameTable recordings = {0};
    bool loaded = true;
    for (size_t i = 0; loaded && i < count; i++)
        loaded = add_recordings_at(paths[i], &recordings, error);
    loaded =
        loaded && load_recordings(nights, (const char *const *)recordings.names, recordings.count, error);
    name_table_release(&recordings);
    return loaded;
}
