#include "import/recording_file.h"

#include "base/hash.h"
#include "format/reader.h"
#include "support/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool stops_inside_header(const char *bytes, size_t size) {
    static const char start[] = RECORDING_MAGIC "\0\0";
    return size <= sizeof start && memcmp(bytes, start, size) == 0;
}

static bool walk_bytes(const char *bytes, size_t size, RecordVisitor *visit, void *context, bool *torn,
                       Error *error) {
    RecordReader reader;
    *torn = stops_inside_header(bytes, size);
    if (*torn || !reader_open(&reader, bytes, size, error))
        return *torn;
    for (;;) {
        size_t offset = reader_offset(&reader);
        Record record;
        ReadStatus status = reader_next(&reader, &record);
        if (status == READ_DAMAGED)
            return error_set(error, "damaged at byte %zu: a record is malformed or fails its checksum",
                             offset);
        *torn = status == READ_TORN;
        if (status != READ_RECORD)
            return true;
        error->message[0] = '\0';
        if (!visit(&record, context, error))
            return !error->message[0] || error_set(error, "damaged at byte %zu: %s", offset, error->message);
    }
}

static bool walk_descriptor(int descriptor, RecordVisitor *visit, void *context, bool *torn, Error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return error_set(error, "a recording must be a regular file");
    size_t size = (size_t)status.st_size;
    if (size == 0)
        return walk_bytes("", 0, visit, context, torn, error);
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        return error_set(error, "%s", strerror(errno));
    bool walked = walk_bytes(bytes, size, visit, context, torn, error);
    munmap(bytes, size);
    return walked;
}

bool recording_file_walk(const char *path, RecordVisitor *visit, void *context, bool *torn, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return error_set(error, "%s: %s", path, strerror(errno));
    bool walked = walk_descriptor(descriptor, visit, context, torn, error);
    close(descriptor);
    return walked || error_set(error, "%s: %s", path, error->message);
}

typedef struct {
    Survey *survey;
    SurveyExtent extent;
    size_t property_capacity, location_capacity, trouble_capacity;
} Surveyor;

static void note_property(Surveyor *surveyor, const PropertyRecord *property) {
    Jvm *jvm = &surveyor->survey->jvm;
    RESERVE(jvm->properties, surveyor->property_capacity, (size_t)jvm->property_count + 1);
    jvm->properties[jvm->property_count++] = (Property){copy_text(property->key), copy_text(property->value)};
    jvm->partial |= text_is(property->key, "plan");
    jvm->time_only |= text_is(property->key, "mode") && text_is(property->value, "time");
}

static void note_begin(Survey *survey, const BeginRecord *begin) {
    if (begin->kind == SCOPE_OUTSIDE || begin->kind == SCOPE_ONCE)
        return;
    if (!survey->has_tests || begin->start_unix_ns < survey->jvm.first_test_unix_ns)
        survey->jvm.first_test_unix_ns = begin->start_unix_ns;
    survey->has_tests = true;
}

static Location location_of(LocationRecord record) {
    IdList keys = {0};
    while (record.directories.left > 0)
        id_list_push(&keys, cursor_u32(&record.directories));
    Location location = {record.kind, copy_text(record.path), record.digest, record.outline,
                         id_list_take_set(&keys)};
    id_list_release(&keys);
    return location;
}

static bool survey_record(const Record *record, void *context, Error *error) {
    (void)error;
    Surveyor *surveyor = context;
    Survey *survey = surveyor->survey;
    Jvm *jvm = &survey->jvm;
    survey->contents = hash_bytes(record->payload.at, record->payload.left, survey->contents);
    if (record->type == RECORD_PROPERTY) {
        note_property(surveyor, &record->property);
    } else if (record->type == RECORD_BEGIN) {
        note_begin(survey, &record->begin);
    } else if (record->type == RECORD_LOCATION) {
        RESERVE(jvm->locations, surveyor->location_capacity, (size_t)jvm->location_count + 1);
        jvm->locations[jvm->location_count++] = location_of(record->location);
    } else if (record->type == RECORD_TROUBLE) {
        RESERVE(jvm->troubles, surveyor->trouble_capacity, (size_t)jvm->trouble_count + 1);
        jvm->troubles[jvm->trouble_count++] = copy_text(record->trouble);
    }
    jvm->closed |= record->type == RECORD_CLOSE;
    return surveyor->extent == SURVEY_WHOLE_FILE || !survey->has_tests;
}

bool recording_file_survey(const char *path, SurveyExtent extent, Survey *survey, Error *error) {
    *survey = (Survey){.jvm.file = copy_string(path)};
    Surveyor surveyor = {.survey = survey, .extent = extent};
    return recording_file_walk(path, survey_record, &surveyor, &survey->jvm.torn, error);
}
