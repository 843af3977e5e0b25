#include "import/load_input.h"

#include "import/load_recording.h"
#include "import/matrix.h"
#include "support/memory.h"

#include <sys/stat.h>

/* Only a regular file is opened to see: a pipe would lose what was read. */
bool path_is_matrix(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode) ||
        text_ends_with(text_of(path), RECORDING_SUFFIX))
        return false;
    FILE *file = S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return true;
    char start[sizeof RECORDING_MAGIC - 1];
    Text read = {start, fread(start, 1, sizeof start, file)};
    fclose(file);
    return !text_is(read, RECORDING_MAGIC);
}

bool input_load(Input *input, const char *const *paths, size_t count, Criterion criterion, Error *error) {
    *input = (Input){.is_matrix = count == 1 && path_is_matrix(paths[0])};
    if (input->is_matrix) {
        if (!matrix_read(paths[0], &input->suite, &input->words, error))
            return false;
        input->label = copy_string(paths[0]);
        return true;
    }
    for (size_t i = 0; i < count; i++)
        if (path_is_matrix(paths[i]))
            return error_set(error, "%s: not a recording, and a matrix cannot be combined with other inputs",
                             paths[i]);
    if (!recording_load(&input->recording, paths, count, (LoadOptions){0}, error))
        return false;
    input->label = copy_string(input->recording.label);
    input_apply_criterion(input, criterion);
    return true;
}
