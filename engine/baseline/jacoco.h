#pragma once

/* JaCoCo's agent and its file of execution data. In memory a class's data is a JSON object from each id, in
 * hexadecimal, to its probes as a string of 0 and 1. */

#include "base/buffer.h"

#include <jansson.h>

typedef struct {
    bool is_attached;
    bool appends;  /* to a file, so that what is put there first counts too */
    char *file;    /* absolute, if it appends; the holder frees it */
    int64_t start; /* the file's length at the time */
} JacocoAgent;

/* From the options of a JVM that shares this process's working directory. */
JacocoAgent jacoco_agent_of(const char *jvm_options);

/* Merges a stretch of a file into an object by class name. Gives how many JVMs wrote it, or 0 if it is
 * malformed. */
uint32_t jacoco_decode(Text bytes, json_t *classes);

void jacoco_encode_header(Buffer *out);
void jacoco_encode_class(Buffer *out, const char *name, json_t *data);
