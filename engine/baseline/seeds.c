#include "baseline/seeds.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "baseline/slot_names.h"
#include "import/load_recording.h"
#include "support/memory.h"
#include "support/output_file.h"

#include <inttypes.h>
#include <stdlib.h>

/* Files of two directories may have one name. */
static bool copy_into(const char *layer, const Jvm *jvm, Error *error) {
    Buffer contents = {0};
    bool read = file_read(jvm->file, &contents, error);
    char *copy =
        format_string("%s/jvm-%016" PRIx64 RECORDING_SUFFIX, layer, hash_text(buffer_as_text(&contents), 0));
    bool copied = read && output_write(copy, buffer_as_text(&contents), error);
    free(copy);
    buffer_release(&contents);
    return copied;
}

static bool add_jvm(const Baseline *baseline, const Recording *recording, const Jvm *jvm, Error *error) {
    char *name = slot_name(jvm);
    if (!name)
        return error_set(error,
                         "%s cannot seed a baseline, since it is from an earlier release or was made with "
                         "record=paths; record again",
                         jvm->file);
    char *slot = format_string("%s/%s", baseline->path, name);
    char *id = format_string("%016" PRIx64, hash_text(text_of(jvm_property(&recording->jvms[0], "run")), 0));
    char *layer = slot_find_layer(slot, id);
    bool added = (layer || (layer = slot_add_seed(slot, id, recording->start_unix_ns, error))) &&
                 copy_into(layer, jvm, error);
    free(layer);
    free(id);
    free(slot);
    free(name);
    return added;
}

bool baseline_seed(const Baseline *baseline, const char *recording_path, Error *error) {
    Recording recording;
    if (path_is_baseline(recording_path))
        return error_set(error, "%s is a baseline; to add it to another, copy its contents there",
                         recording_path);
    if (!recording_load(&recording, &recording_path, 1, (LoadOptions){0}, error))
        return false;
    bool added = !recording.time_only ||
                 error_set(error, "%s cannot seed a baseline, since it holds only times", recording.label);
    for (const Jvm *jvm = recording.jvms; added && jvm < recording.jvms + recording.jvm_count; jvm++)
        added = jvm->time_only || add_jvm(baseline, &recording, jvm, error);
    recording_release(&recording);
    return added;
}
