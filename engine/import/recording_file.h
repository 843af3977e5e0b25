#pragma once

/* One JVM's file. */

#include "base/error.h"
#include "model/recording.h"

/* A false result stops the walk: as damage, with the cause in `error`, or early if that is left empty. */
typedef bool RecordVisitor(const Record *record, void *context, Error *error);

/* Visits the whole records; `torn` says whether the file stops inside one, or inside its header. */
bool recording_file_walk(const char *path, RecordVisitor *visit, void *context, bool *torn, Error *error);

typedef enum { SURVEY_TO_FIRST_TEST, SURVEY_WHOLE_FILE } SurveyExtent;

typedef struct {
    Jvm jvm; /* without its run and version */
    bool has_tests;
    uint64_t contents; /* a hash of the records, which shows copies of one file */
} Survey;

/* Reads what a file says about its JVM. Release the JVM even after a failure. */
bool recording_file_survey(const char *path, SurveyExtent extent, Survey *survey, Error *error);
