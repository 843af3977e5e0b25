#include "baseline/question.h"

#include "base/hash.h"
#include "base/path.h"
#include "fingerprint/settings.h"
#include "fingerprint/snapshot.h"
#include "format/reader.h"
#include "format/writer.h"
#include "import/recording_file.h"
#include "os/os.h"
#include "select/checkout/class_path.h"
#include "support/memory.h"
#include "support/parallel.h"

#include <inttypes.h>
#include <stdlib.h>

bool question_read(Jvm *asker, const char *path, Error *error) {
    Survey survey;
    bool read = recording_file_survey(path, SURVEY_WHOLE_FILE, &survey, error);
    *asker = survey.jvm;
    return read;
}

static void digest_dependency(size_t index, void *locations) {
    Location *at = (Location *)locations + index;
    Buffer records = {0};
    RecordReader reader;
    Record record;
    Error unreadable;
    write_file_header(&records);
    if (at->kind == LOCATION_DEPENDENCY &&
        snapshot_location(at->path, at->kind, false, &records, &unreadable) &&
        reader_open(&reader, records.bytes, records.length, &unreadable) &&
        reader_next(&reader, &record) == READ_RECORD) {
        at->digest = record.location.digest;
        at->outline = record.location.outline;
    }
    buffer_release(&records);
}

void question_digest_dependencies(Jvm *asker) {
    parallel_for(asker->location_count, digest_dependency, asker->locations);
}

/* Surefire gives each fork a word such as 2026-01-31T10-00-00_123-jvmRun2, with the time of its own start. */
static Text surefire_session(const Jvm *asker) {
    const char *command = jvm_property(asker, "command"), *end = strstr(command, "-jvmRun");
    const char *space = end ? text_find_last((Text){command, (size_t)(end - command)}, ' ') : NULL;
    return space ? (Text){space, (size_t)(end - space)} : text_of("");
}

static bool add_stamp(const char *path, Text name, const struct stat *status, void *sum, Error *error) {
    (void)path, (void)error;
    *(uint64_t *)sum += hash_text(name, (uint64_t)os_modified_ns(status));
    return true;
}

/* A script may compile again between two JVMs. */
static uint64_t stamp_of(const Location *location) {
    uint64_t sum = hash_text(text_of(location->path), 0);
    struct stat status;
    Error ignored;
    if (location->kind == LOCATION_DEPENDENCY || stat(location->path, &status) != 0)
        return sum;
    if (S_ISDIR(status.st_mode))
        path_walk_files(location->path, NULL, add_stamp, &sum, &ignored);
    else
        add_stamp(NULL, text_of(""), &status, &sum, &ignored);
    return sum;
}

char *question_layer_id(const Jvm *asker, bool one_command) {
    Text session = surefire_session(asker);
    uint64_t sum = hash_text(session, 0);
    if (one_command || session.length == 0)
        sum += hash_text(text_of(jvm_property(asker, "run")), 1);
    for (const Property *at = asker->properties; at < asker->properties + asker->property_count; at++)
        if (text_starts_with(text_of(at->key), SETTING_PREFIX) || strcmp(at->key, "named") == 0)
            sum += hash_text(text_of(at->value), hash_text(text_of(at->key), 0));
    for (const Location *at = asker->locations; at < asker->locations + asker->location_count; at++)
        sum += jar_is_runners(at->path) ? 0 : stamp_of(at);
    return format_string("%016" PRIx64, sum);
}

/* Gradle's filter comes from the init script. */
static const char *filter_of(const Jvm *asker) {
    const char *gradles = getenv("COPPICE_NAMED");
    return gradles && *gradles ? gradles : jvm_property(asker, "named");
}

/* A filter that only excludes names nothing. */
bool question_names_tests(const Jvm *asker) {
    for (Text rest = text_of(filter_of(asker)), pattern; text_split(&rest, ',', &pattern);) {
        size_t blanks = strspn(pattern.chars, " \t\n");
        if (blanks < pattern.length && pattern.chars[blanks] != '!')
            return true;
    }
    return false;
}

bool question_names_rows(const Jvm *asker) {
    const char *command = jvm_property(asker, "command");
    return strpbrk(filter_of(asker), "[(") || strstr(command, "[engine:") ||
           strstr(command, "--select-iteration");
}
