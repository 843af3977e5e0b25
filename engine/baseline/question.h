#pragma once

/* What a test JVM says of itself before its first test: the opening of a recording, without digests, and with
 * some properties that are never stored. */

#include "base/error.h"
#include "model/recording.h"

/* Release the JVM even after a failure. */
bool question_read(Jvm *asker, const char *path, Error *error);

/* Reads every jar, which only the first fork needs to. */
void question_digest_dependencies(Jvm *asker);

/* The same for the forks of one execution, which so share a layer. `one_command` says that the JVMs' run id
 * is their build's. The caller frees it. */
char *question_layer_id(const Jvm *asker, bool one_command);

/* Whether the user has named the tests to run, and whether that may leave out some rows of a test. */
bool question_names_tests(const Jvm *asker);
bool question_names_rows(const Jvm *asker);
