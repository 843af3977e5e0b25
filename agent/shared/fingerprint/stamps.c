#include "fingerprint/stamps.h"

#include "base/hash.h"

#define STARTS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *name_start, *name_end;
    const char *const *line_starts;
} StampedFile;

static const StampedFile STAMPED_FILES[] = {
    {"META-INF/MANIFEST.MF", "META-INF/MANIFEST.MF",
     STARTS("Bnd-LastModified:", "Build-", "Built-", "Git-", "Implementation-Build",
            "Implementation-Date:", "SCM-")},
    {"META-INF/maven/", "/pom.properties", STARTS("#")},
    {"META-INF/build-info.properties", ".properties", STARTS("#", "build.time=")},
    {"git.properties", ".properties", STARTS("#", "git.")},
};

static const StampedFile *stamped_file(Text name) {
    for (size_t i = 0; i < sizeof STAMPED_FILES / sizeof *STAMPED_FILES; i++)
        if (text_starts_with(name, STAMPED_FILES[i].name_start) &&
            text_ends_with(name, STAMPED_FILES[i].name_end))
            return &STAMPED_FILES[i];
    return NULL;
}

bool may_hold_stamps(Text resource_name) {
    return stamped_file(resource_name) != NULL;
}

static bool is_stamp(const StampedFile *file, Text line) {
    for (const char *const *start = file->line_starts; *start; start++)
        if (text_starts_with(line, *start))
            return true;
    return false;
}

uint64_t hash_without_stamps(Text resource_name, Text contents) {
    const StampedFile *file = stamped_file(resource_name);
    uint64_t hash = 0;
    bool in_stamp = false;
    for (Text line; text_split(&contents, '\n', &line);) {
        /* A manifest continues a long line on one that starts with a space. */
        if (!text_starts_with(line, " "))
            in_stamp = file && is_stamp(file, line);
        if (!in_stamp)
            hash = hash_text(line, hash);
    }
    return hash;
}
