#include "fingerprint/entries.h"

#include "base/hash.h"
#include "base/path.h"
#include "classfile/names.h"
#include "fingerprint/stamps.h"
#include "format/records.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <minizip/unzip.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A larger class file counts as a resource. */
enum { PIECE_SIZE = 16 << 20, READ_STEP = 64 << 10 };

typedef struct {
    const char *path;
    EntryOptions options;
    EntryVisitor *visit;
    void *context;
    Buffer name, contents;
} Walk;

static int hash_pieces(int descriptor, Buffer *piece, uint64_t *hash) {
    for (;;) {
        if (piece->length == PIECE_SIZE) {
            *hash = hash_bytes(piece->bytes, piece->length, *hash);
            buffer_clear(piece);
        }
        if (piece->length == piece->capacity && !buffer_grow(piece, READ_STEP))
            return ENOMEM;
        size_t end = piece->capacity < PIECE_SIZE ? piece->capacity : PIECE_SIZE;
        ssize_t count = read(descriptor, piece->bytes + piece->length, end - piece->length);
        if (count == 0)
            break;
        if (count > 0)
            piece->length += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    *hash = hash_bytes(piece->bytes, piece->length, *hash);
    return 0;
}

bool hash_file(const char *path, Buffer *scratch, uint64_t *hash, Error *error) {
    buffer_clear(scratch);
    *hash = 0;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_set(error, "%s: %s", path, strerror(errno));
    int problem = hash_pieces(descriptor, scratch, hash);
    close(descriptor);
    return problem == 0 || error_set(error, "%s: %s", path, strerror(problem));
}

static bool wants_contents(const Walk *walk, Text name, uint64_t size) {
    return size < PIECE_SIZE &&
           (text_ends_with(name, ".class") ? walk->options.with_classes : may_hold_stamps(name));
}

static void use_contents(const Walk *walk, Entry *entry) {
    if (may_hold_stamps(entry->name))
        entry->hash = hash_without_stamps(entry->name, buffer_as_text(&walk->contents), walk->options.scheme);
    else
        entry->class_bytes = buffer_as_text(&walk->contents);
}

/* javac without -d leaves each class beside its source, where a new comment must not count. */
static bool is_compiled_source(Text path) {
    char compiled[PATH_MAX];
    if (!text_ends_with(path, ".java"))
        return false;
    snprintf(compiled, sizeof compiled, "%.*s.class", (int)(path.length - strlen(".java")), path.chars);
    return access(compiled, F_OK) == 0;
}

/* Quarkus keeps an index among the test classes for as long as its tests run. */
static bool is_made_by_a_run(Text name) {
    return text_ends_with(name, RECORDING_SUFFIX) || text_is(name, "test-classes.idx");
}

static bool visit_file(const char *path, Text name, const struct stat *status, void *context, Error *error) {
    Walk *walk = context;
    if (is_made_by_a_run(name) || is_compiled_source(text_of(path)))
        return true;
    Entry entry = {.name = name};
    if (!hash_file(path, &walk->contents, &entry.hash, error))
        return false;
    if (text_starts_with(buffer_as_text(&walk->contents), "# coppice plan "))
        return true;
    if (wants_contents(walk, name, (uint64_t)status->st_size))
        use_contents(walk, &entry);
    return walk->visit(&entry, walk->context, error);
}

static bool inflate_entry(unzFile jar, unsigned size, Buffer *contents) {
    buffer_clear(contents);
    if (!buffer_grow(contents, size + 1) || unzOpenCurrentFile(jar) != UNZ_OK)
        return false;
    bool whole = unzReadCurrentFile(jar, contents->bytes, size) == (int)size;
    contents->length = size;
    return unzCloseCurrentFile(jar) == UNZ_OK && whole;
}

static bool visit_jar_entry(Walk *walk, unzFile jar, Error *error) {
    unz_file_info64 info;
    char *name = (char *)walk->name.bytes;
    if (unzGetCurrentFileInfo64(jar, &info, name, UINT16_MAX + 1, NULL, 0, NULL, 0) != UNZ_OK)
        return error_set(error, "%s: the jar is damaged", walk->path);
    Entry entry = {.name = {name, info.size_filename}, .hash = info.uncompressed_size << 32 | info.crc};
    if (text_ends_with(entry.name, "/"))
        return true;
    if (wants_contents(walk, entry.name, info.uncompressed_size)) {
        if (!inflate_entry(jar, (unsigned)info.uncompressed_size, &walk->contents))
            return error_set(error, "%s: cannot unpack %.*s", walk->path, TEXT_ARGS(entry.name));
        use_contents(walk, &entry);
    }
    return walk->visit(&entry, walk->context, error);
}

static bool walk_jar(Walk *walk, unzFile jar, Error *error) {
    unz_global_info64 info;
    if (unzGetGlobalInfo64(jar, &info) == UNZ_OK && info.number_entry == 0)
        return true;
    if (!buffer_grow(&walk->name, UINT16_MAX + 1))
        return error_set(error, "%s: out of memory", walk->path);
    int status = unzGoToFirstFile(jar);
    for (; status == UNZ_OK; status = unzGoToNextFile(jar))
        if (!visit_jar_entry(walk, jar, error))
            return false;
    return status == UNZ_END_OF_LIST_OF_FILE || error_set(error, "%s: the jar is damaged", walk->path);
}

static bool walk_file(Walk *walk, Error *error) {
    unzFile jar = unzOpen64(walk->path);
    if (!jar)
        return visit_file(walk->path, text_of(""), &(struct stat){0}, walk, error);
    bool done = walk_jar(walk, jar, error);
    unzClose(jar);
    return done;
}

/* With `-cp .` the location is the whole checkout. */
static bool may_hold_resources(const char *path, Text name) {
    (void)path;
    static const char *const of_tools[] = {".coppice", ".git", ".gradle", ".hg", ".idea", ".svn"};
    for (size_t i = 0; i < sizeof of_tools / sizeof *of_tools; i++)
        if (text_is(path_last_name(name), of_tools[i]))
            return false;
    return true;
}

bool entries_walk(const char *path, EntryOptions options, EntryVisitor *visit, void *context, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT || errno == ENOTDIR || error_set(error, "%s: %s", path, strerror(errno));
    Walk walk = {.path = path, .options = options, .visit = visit, .context = context};
    bool done = true;
    if (S_ISDIR(status.st_mode))
        done =
            path_walk_files(path, options.scheme == 1 ? NULL : may_hold_resources, visit_file, &walk, error);
    else if (S_ISREG(status.st_mode))
        done = walk_file(&walk, error);
    buffer_release(&walk.name);
    buffer_release(&walk.contents);
    return done;
}

bool entry_read(const char *location, const char *name, Buffer *contents) {
    char path[PATH_MAX];
    uint64_t hash;
    Error ignored;
    if (snprintf(path, sizeof path, "%s/%s", location, name) < PATH_MAX &&
        hash_file(path, contents, &hash, &ignored))
        return true;
    unzFile jar = unzOpen64(location);
    if (!jar)
        return false;
    unz_file_info64 info;
    bool read = unzLocateFile(jar, name, 1) == UNZ_OK &&
                unzGetCurrentFileInfo64(jar, &info, NULL, 0, NULL, 0, NULL, 0) == UNZ_OK &&
                info.uncompressed_size < PIECE_SIZE &&
                inflate_entry(jar, (unsigned)info.uncompressed_size, contents);
    unzClose(jar);
    return read;
}

static bool is_named_after(const Entry *entry, const ClassFile *class_file) {
    Buffer expected = {0};
    append_java_text(&expected, class_file->name);
    buffer_append_text(&expected, text_of(".class"));
    bool same = text_equal(buffer_as_text(&expected), entry->name);
    buffer_release(&expected);
    return same;
}

bool entry_parse_class(const Entry *entry, ClassFile *class_file) {
    Error ignored;
    return classfile_parse(class_file, entry->class_bytes.chars, entry->class_bytes.length, &ignored) &&
           !text_ends_with(class_file->name, "module-info") &&
           !text_ends_with(class_file->name, "package-info") && is_named_after(entry, class_file) &&
           classfile_label_lambdas(class_file);
}
