#include "baseline/store.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "launch/directories.h"
#include "os/os.h"
#include "support/memory.h"
#include "support/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define HEADER "coppice baseline "
#define KNOWN_FILE "knew"

enum { TIME_DIGITS = 16 };

bool baseline_check_version(const char *path, Error *error) {
    char *marker = format_string("%s/" BASELINE_MARKER, path);
    Buffer contents = {0};
    bool read = file_read(marker, &contents, error);
    char *text = copy_text(buffer_as_text(&contents));
    long version = text_starts_with(text_of(text), HEADER) ? strtol(text + strlen(HEADER), NULL, 10) : 0;
    free(text);
    free(marker);
    buffer_release(&contents);
    return read && (version <= BASELINE_VERSION ||
                    error_set(error, "%s is a baseline of version %ld, and this release reads up to %d", path,
                              version, BASELINE_VERSION));
}

/* The marker is the first file of a new baseline, so a run that makes it at the same moment is no stranger.
 */
static bool check_is_ours(const char *path, Error *error) {
    PathList children = {0};
    bool listed = directory_list(path, &children, error);
    bool is_empty = children.count == 0;
    path_list_release(&children);
    return listed &&
           (is_empty || path_is_baseline(path) ||
            error_set(error, "%s holds other files; a baseline needs a directory of its own", path));
}

/* It keeps itself out of version control. */
static bool write_marker(const Baseline *baseline, Error *error) {
    char *ignore = format_string("%s/.gitignore", baseline->path);
    bool written = (dprintf(baseline->hold, HEADER "%d\n", BASELINE_VERSION) > 0 ||
                    error_set(error, "cannot write to %s: %s", baseline->path, strerror(errno))) &&
                   output_write(ignore, text_of("*\n"), error);
    free(ignore);
    return written;
}

bool baseline_open(Baseline *baseline, const char *path, Error *error) {
    *baseline = (Baseline){.hold = -1};
    if (strcmp(path, DEFAULT_BASELINE) == 0)
        recordings_directory_make();
    if (!path_make_directories(path) || !(baseline->path = realpath(path, NULL)))
        return error_set(error, "cannot make %s: %s", path, strerror(errno));
    if (!check_is_ours(path, error))
        return false;
    char *marker = format_string("%s/" BASELINE_MARKER, path);
    baseline->hold = open(marker, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    free(marker);
    struct stat status;
    if (baseline->hold < 0 || fstat(baseline->hold, &status) != 0)
        return error_set(error, "cannot write to %s: %s", path, strerror(errno));
    baseline_share(baseline);
    return status.st_size > 0 ? baseline_check_version(path, error) : write_marker(baseline, error);
}

void baseline_close(Baseline *baseline) {
    if (baseline->hold >= 0)
        close(baseline->hold);
    free(baseline->path);
    *baseline = (Baseline){.hold = -1};
}

void baseline_share(Baseline *baseline) {
    flock(baseline->hold, LOCK_SH);
}

/* A failed conversion gives up the shared lock. */
bool baseline_take_alone(Baseline *baseline) {
    if (flock(baseline->hold, LOCK_EX | LOCK_NB) == 0)
        return true;
    bool has_no_locks = errno != EWOULDBLOCK;
    baseline_share(baseline);
    return has_no_locks;
}

static bool is_ours(const char *path, const char *prefix) {
    Text name = path_last_name(text_of(path));
    return text_starts_with(name, prefix) && name.length == 2 * TIME_DIGITS + 1 &&
           strspn(name.chars, "0123456789abcdef-") == name.length && path_is_directory(path);
}

/* Slots and layers both have names of two hexadecimal numbers. Whatever else lies there is left alone. */
static PathList own_directories(const char *parent, const char *prefix) {
    PathList all = {0}, own = {0};
    Error none_yet;
    directory_list(parent, &all, &none_yet);
    for (size_t i = 0; i < all.count; i++)
        if (is_ours(all.paths[i], prefix))
            path_list_add(&own, all.paths[i]);
    path_list_release(&all);
    return own;
}

static int64_t modified_ns(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? os_modified_ns(&status) : 0;
}

static int compare_last_uses(const void *left, const void *right) {
    const char *a = *(char *const *)left, *b = *(char *const *)right;
    int64_t a_ns = modified_ns(a), b_ns = modified_ns(b);
    return a_ns != b_ns ? (a_ns > b_ns) - (a_ns < b_ns) : strcmp(a, b);
}

PathList baseline_slots(const char *path, const char *prefix) {
    PathList slots = own_directories(path, prefix);
    if (slots.count > 1)
        qsort((void *)slots.paths, slots.count, sizeof *slots.paths, compare_last_uses);
    return slots;
}

int directory_lock(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0)
        flock(descriptor, LOCK_EX);
    return descriptor;
}

PathList slot_layers(const char *slot) {
    return own_directories(slot, "");
}

const char *layer_id(const char *layer) {
    return path_last_name(text_of(layer)).chars + TIME_DIGITS + 1;
}

int64_t layer_time_ns(const char *layer) {
    return strtoll(path_last_name(text_of(layer)).chars, NULL, 16);
}

char *slot_find_layer(const char *slot, const char *id) {
    PathList layers = slot_layers(slot);
    char *found = NULL;
    for (size_t i = 0; !found && i < layers.count; i++)
        if (strcmp(layer_id(layers.paths[i]), id) == 0)
            found = copy_string(layers.paths[i]);
    path_list_release(&layers);
    return found;
}

static char *add_layer(const char *slot, const char *id, int64_t time_ns, Text known, Error *error) {
    char *layer = format_string("%s/%0*" PRIx64 "-%s", slot, TIME_DIGITS, (uint64_t)time_ns, id);
    char *file = format_string("%s/" KNOWN_FILE, layer);
    bool made =
        (path_make_directories(layer) || error_set(error, "cannot make %s: %s", layer, strerror(errno))) &&
        output_write(file, known, error);
    free(file);
    if (made)
        return layer;
    free(layer);
    return NULL;
}

char *slot_add_run(const char *slot, const char *id, Error *error) {
    PathList layers = slot_layers(slot);
    Buffer known = {0};
    int64_t time_ns = clock_unix_ns();
    for (size_t i = 0; i < layers.count; i++) {
        buffer_append_text(&known, text_of(layer_id(layers.paths[i])));
        buffer_u8(&known, '\n');
        if (time_ns <= layer_time_ns(layers.paths[i]) && layer_time_ns(layers.paths[i]) < INT64_MAX)
            time_ns = layer_time_ns(layers.paths[i]) + 1;
    }
    char *layer = add_layer(slot, id, time_ns, buffer_as_text(&known), error);
    buffer_release(&known);
    path_list_release(&layers);
    return layer;
}

char *slot_add_seed(const char *slot, const char *id, int64_t started_unix_ns, Error *error) {
    return add_layer(slot, id, started_unix_ns, text_of(""), error);
}

void layer_read_known(const char *layer, NameTable *ids) {
    char *file = format_string("%s/" KNOWN_FILE, layer);
    Buffer contents = {0};
    Error knew_none;
    file_read(file, &contents, &knew_none);
    for (Text rest = buffer_as_text(&contents), id; text_split(&rest, '\n', &id);)
        name_table_add(ids, id);
    buffer_release(&contents);
    free(file);
}
