#pragma once

/* The text after `-agentpath:libcoppice.so=`. docs/agent.md describes each option. */

#include "format/schedule.h"

#include <stddef.h>

typedef enum { RECORD_ALL, RECORD_PATHS, RECORD_TIME } RecordLevel;

/* A string is NULL if its option is absent. */
typedef struct {
    char *text;
    char *launch; /* the file that the text came from, if this JVM may outlive it */
    char *out;
    char *include;
    char *exclude;
    char *tests;
    char *plan;
    char *amendments; /* where the JVMs of one run note what they did against the plan */
    char *baseline;   /* it stands for `out` too */
    char *engine;     /* the program that chooses from the baseline */
    char *orders;     /* the directory through which `coppice test` and that program talk */
    char *run;
    char *gradle;    /* an init script for the Gradle client */
    Portion portion; /* from `rest` and `shard` */
    RecordLevel record;
    bool native_frames;
    bool reversed;
    size_t memory;
} Options;

/* `text` may be NULL. Release the options even after a failure. */
bool options_parse(Options *options, const char *text, Error *error);
void options_release(Options *options);

static inline bool options_record_paths(const Options *options) {
    return options->out && options->record != RECORD_TIME;
}

static inline bool options_record_all(const Options *options) {
    return options->out && options->record == RECORD_ALL;
}
