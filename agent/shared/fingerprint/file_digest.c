#include "fingerprint/file_digest.h"

#include "base/hash.h"
#include "fingerprint/entries.h"

#include <dirent.h>
#include <sys/stat.h>

enum { DIGEST_DIRECTORY = DIGEST_OUTPUT + 1, DIGEST_UNREADABLE, DIGEST_OF_EMPTY_FILE };

static bool comes_and_goes(Text name) {
    return text_is(name, ".git") || text_is(name, ".coppice") || text_ends_with(name, RECORDING_SUFFIX) ||
           text_ends_with(name, ".plan");
}

static uint64_t digest_of_names(const char *path) {
    DIR *listing = opendir(path);
    if (!listing)
        return DIGEST_UNREADABLE;
    uint64_t sum = 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!comes_and_goes(text_of(entry->d_name)))
            sum += hash_text(text_of(entry->d_name), 0);
    closedir(listing);
    return sum;
}

static uint64_t digest_of_contents(const char *path) {
    Buffer scratch = {0};
    uint64_t hash;
    Error ignored;
    bool read = hash_file(path, &scratch, &hash, &ignored);
    buffer_release(&scratch);
    return read ? hash : DIGEST_UNREADABLE;
}

uint64_t file_digest(SubjectKind kind, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    if (S_ISDIR(status.st_mode))
        return kind == SUBJECT_FILE ? digest_of_names(path) : DIGEST_DIRECTORY;
    /* Reading a pipe or a device would take its data from the test. */
    if (!S_ISREG(status.st_mode))
        return DIGEST_UNREADABLE;
    return kind == SUBJECT_FILE ? digest_of_contents(path) : DIGEST_OF_EMPTY_FILE + (uint64_t)status.st_size;
}
