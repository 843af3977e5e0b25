#include "support/output_file.h"

#include "support/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool output_is_stdout(const char *path) {
    struct stat named, standard;
    return !path || strcmp(path, "-") == 0 ||
           (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
            named.st_dev == standard.st_dev && named.st_ino == standard.st_ino);
}

static mode_t mode_of_new_file(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Beside the target of any link, so that the rename stays on one file system and the link survives. */
static FILE *open_temporary(OutputFile *output, mode_t mode) {
    char *resolved = realpath(output->path, NULL);
    output->target = resolved ? resolved : copy_string(output->path);
    const char *slash = strrchr(output->target, '/');
    char *name =
        format_string("%.*s.coppice-XXXXXX", slash ? (int)(slash - output->target) + 1 : 0, output->target);
    int descriptor = mkstemp(name);
    if (descriptor < 0) {
        free(name);
        return NULL;
    }
    output->temporary = name;
    fchmod(descriptor, mode);
    FILE *stream = fdopen(descriptor, "w");
    if (!stream)
        out_of_memory();
    return stream;
}

static bool fail(OutputFile *output, Error *error) {
    error_format(error, "cannot write %s: %s", output->path, strerror(errno ? errno : EIO));
    output_discard(output);
    return false;
}

bool output_open(OutputFile *output, const char *path, Error *error) {
    *output = (OutputFile){.path = path};
    struct stat status;
    if (output_is_stdout(path))
        *output = (OutputFile){.stream = stdout, .path = "to stdout"};
    else if (stat(path, &status) != 0)
        output->stream = open_temporary(output, mode_of_new_file());
    else if (!S_ISREG(status.st_mode))
        output->stream = fopen(path, "we");
    else if (access(path, W_OK) == 0)
        output->stream = open_temporary(output, status.st_mode & 0777);
    return output->stream || fail(output, error);
}

bool output_commit(OutputFile *output, Error *error) {
    if (fflush(output->stream) != 0 || ferror(output->stream))
        return fail(output, error);
    if (output->temporary &&
        (fsync(fileno(output->stream)) != 0 || rename(output->temporary, output->target) != 0))
        return fail(output, error);
    free(output->temporary);
    output->temporary = NULL;
    output_discard(output);
    return true;
}

void output_discard(OutputFile *output) {
    if (output->stream && output->stream != stdout)
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
    free(output->temporary);
    free(output->target);
    *output = (OutputFile){0};
}

bool output_write(const char *path, Text contents, Error *error) {
    OutputFile output;
    if (!output_open(&output, path, error))
        return false;
    if (contents.length > 0)
        fwrite(contents.chars, 1, contents.length, output.stream);
    return output_commit(&output, error);
}
