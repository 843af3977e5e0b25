#pragma once

/* Who asked the JDK for something: project code itself, or a library that may keep the answer. */

#include "observe/common/watch.h"

/* From here on what runs outside every test may be done for the tests. Before, it is the build tool's. */
void callers_note_framework(void);

/* Credits a read to the current thread's scope, and names its site if a library made it. `digest_path` is
 * NULL unless the subject is a file. Reads that load a class, and the test runner's own, are left out. */
void credit_read(JNIEnv *jni, SubjectKind kind, Text name, const char *digest_path);

/* Credits the read of a file to what runs outside every test, as one that `reader` keeps for them all. */
void credit_file_to_jvm(const char *path, const char *reader);

/* Credits a use without asking who made it, unless no test or class is running. */
void credit_use(JNIEnv *jni, UseKind use, SubjectKind kind, Text name);

/* Names the site of this call, if the project made it itself. False if that cannot be told. */
bool credit_calling_method(JNIEnv *jni, uint32_t subject);

/* Whether a library is making this call for its own ends. False if that cannot be told. */
bool called_by_library(JNIEnv *jni);
