#pragma once

/* What the hooks in the JDK's classes report, turned into uses of subjects. */

#include "observe/common/watch.h"

typedef struct {
    JNIEnv *jni;
    jobject subject; /* may be NULL */
    jint detail;     /* such as the flags that a file is opened with */
    SubjectKind kind;
    const char *owner; /* the class that has the hook */
} Sighting;

typedef void SightingHandler(const Sighting *sighting);

/* The subject is a String, a File or a Path. */
SightingHandler see_file_read, see_contents_read, see_file_written, see_file_created, see_file_stream_output,
    see_random_access, see_system_open, see_native_library;

/* The subject is a name, or for a program its command line. */
SightingHandler see_resource, see_class_name, see_program, see_property_read, see_property_assigned,
    see_variable;

/* There is no subject. */
SightingHandler see_transformer;

/* The subject is an InetAddress. */
SightingHandler see_host;

/* The subject is a Class, or for the last two a Field. */
SightingHandler see_class_inspected, see_enum_constants, see_field_read, see_field_assigned;
