#include "fingerprint/build_files.h"

#include "fingerprint/entries.h"
#include "format/fingerprint_records.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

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

bool write_build_file_prints(Buffer *prints, const char *location, Error *error) {
    Buffer name = {0};
    Text directory = text_of(location);
    while (text_ends_with(directory, "/"))
        directory.length--;
    bool done = true;
    const char *slash;
    char path[PATH_MAX];
    while (done && !look_up(path, directory, ".git") && (slash = text_find_last(directory, '/'))) {
        directory.length = (size_t)(slash - directory.chars);
        buffer_append_text(&name, text_of("../"));
        done = write_directory(prints, directory, &name, error);
    }
    prints->failed |= name.failed;
    buffer_release(&name);
    return done;
}
