#include "fingerprint/build_files.h"

#include "base/path.h"
#include "fingerprint/entries.h"
#include "format/fingerprint_records.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static const char *const BUILD_FILES[] = {
    "pom.xml",          ".mvn/maven.config",         ".mvn/jvm.config",     "build.gradle",
    "build.gradle.kts", "settings.gradle",           "settings.gradle.kts", "gradle.properties",
    "gradle.lockfile",  "gradle/libs.versions.toml", "build.xml",           "ivy.xml",
};

/* The file's mode, or 0 if there is none. */
static mode_t look_up(char path[PATH_MAX], Text directory, const char *name) {
    struct stat status;
    int length = snprintf(path, PATH_MAX, "%.*s/%s", TEXT_ARGS(directory), name);
    return length < PATH_MAX && stat(path, &status) == 0 ? status.st_mode : 0;
}

/* `name` holds the way up from the location to the directory. */
static bool write_directory(Buffer *prints, Text directory, Buffer *name, Error *error) {
    Buffer scratch = {0};
    size_t way_up = name->length;
    bool done = true;
    for (size_t i = 0; done && i < sizeof BUILD_FILES / sizeof *BUILD_FILES; i++) {
        char path[PATH_MAX];
        if (!S_ISREG(look_up(path, directory, BUILD_FILES[i])))
            continue;
        buffer_append_text(name, text_of(BUILD_FILES[i]));
        Fingerprint print = {.kind = PRINT_BUILD_FILE, .name = buffer_as_text(name)};
        done = hash_file(path, &scratch, &print.contents, error);
        write_fingerprint(prints, &print);
        name->length = way_up;
    }
    buffer_release(&scratch);
    return done;
}

bool has_build_file(Text directory) {
    char path[PATH_MAX];
    for (size_t i = 0; i < sizeof BUILD_FILES / sizeof *BUILD_FILES; i++)
        if (S_ISREG(look_up(path, directory, BUILD_FILES[i])))
            return true;
    return false;
}

static bool is_build_logic(Text name) {
    return text_starts_with(name, "buildSrc/") || text_starts_with(name, "build-logic/");
}

/* A module lies in another, or at most two levels down in the build. */
static bool may_hold_modules(const char *path, Text name) {
    Text last = path_last_name(name);
    if (last.chars[0] == '.' || text_is(last, "build") || text_is(last, "target") ||
        text_is(last, "node_modules") || access(path, R_OK | X_OK) != 0)
        return false;
    return is_build_logic(name) || (!text_is(last, "src") && (path_parent(path_parent(name)).length == 0 ||
                                                              has_build_file(text_of(path))));
}

typedef struct {
    Buffer *prints;
    Text location;
    Buffer name; /* starts with the way up from the location to the top of the build */
    Buffer contents;
} SharedFiles;

static bool is_module_file(Text last) {
    return text_is(last, "pom.xml") || text_is(last, "build.gradle") || text_is(last, "build.gradle.kts");
}

/* A module without code has no location, so nothing else would show that it changed. */
static bool declares_no_code(Text contents) {
    return text_contains(contents, "<packaging>pom<") || text_contains(contents, "java-platform") ||
           text_contains(contents, "version-catalog");
}

static bool is_written_already(const SharedFiles *files, Text path) {
    for (size_t i = 0; i < sizeof BUILD_FILES / sizeof *BUILD_FILES; i++) {
        size_t directory = path.length - strlen(BUILD_FILES[i]);
        if (text_ends_with(path, BUILD_FILES[i]) && directory <= files->location.length &&
            memcmp(path.chars, files->location.chars, directory) == 0)
            return true;
    }
    return false;
}

static bool write_if_shared(const char *path, Text name, const struct stat *status, void *context,
                            Error *error) {
    (void)status;
    SharedFiles *files = context;
    bool of_module = is_module_file(path_last_name(name)) && !is_build_logic(name);
    bool is_script = text_ends_with(name, ".gradle") || text_ends_with(name, ".gradle.kts") ||
                     text_ends_with(name, ".versions.toml");
    if (!(of_module || is_script || is_build_logic(name)) || is_written_already(files, text_of(path)))
        return true;
    Fingerprint print = {.kind = PRINT_BUILD_FILE};
    if (!hash_file(path, &files->contents, &print.contents, error))
        return false;
    size_t way_up = files->name.length;
    buffer_append_text(&files->name, name);
    print.name = buffer_as_text(&files->name);
    if (!of_module || declares_no_code(buffer_as_text(&files->contents)))
        write_fingerprint(files->prints, &print);
    files->name.length = way_up;
    return true;
}

bool write_build_file_prints(Buffer *prints, const char *location, uint32_t scheme, Error *error) {
    SharedFiles files = {.prints = prints, .location = text_of(location)};
    Text directory = files.location, top = {0};
    while (text_ends_with(directory, "/"))
        directory.length--;
    bool done = true;
    size_t way_to_top = 0;
    const char *slash;
    char path[PATH_MAX];
    while (done && !look_up(path, directory, ".git") && (slash = text_find_last(directory, '/'))) {
        directory.length = (size_t)(slash - directory.chars);
        buffer_append_text(&files.name, text_of("../"));
        size_t before = prints->length;
        done = write_directory(prints, directory, &files.name, error);
        if (prints->length > before) {
            top = directory;
            way_to_top = files.name.length;
        }
    }
    files.name.length = way_to_top;
    if (done && scheme >= 2 && top.length > 0 && look_up(path, top, ""))
        done = path_walk_files(path, may_hold_modules, write_if_shared, &files, error);
    prints->failed |= files.name.failed;
    buffer_release(&files.name);
    buffer_release(&files.contents);
    return done;
}
