#include "observe/jdk/sightings.h"

#include "classfile/names.h"
#include "fingerprint/settings.h"
#include "jvm/activities.h"
#include "jvm/java_arrays.h"
#include "jvm/probe.h"
#include "observe/common/project_classes.h"
#include "observe/jdk/callers.h"
#include "observe/jdk/checkout.h"
#include "observe/state/shared_state.h"

#include <fcntl.h>
#include <sys/stat.h>

/* What an access does to a file. Keeping some of what it held counts as reading. */
enum { READS = 1 << 0, WRITES = 1 << 1, ONLY_IF_MISSING = 1 << 2, NO_DIRECTORY = 1 << 3 };

static bool append_bytes(JNIEnv *jni, jbyteArray bytes, Buffer *out) {
    jbyte copy[PATH_MAX];
    jsize length = java_length(jni, bytes);
    if (!bytes || length > PATH_MAX)
        return false;
    (*jni)->GetByteArrayRegion(jni, bytes, 0, length, copy);
    buffer_append(out, copy, (size_t)length);
    return !java_threw(jni);
}

/* By fields, since a test may have mocked the methods. */
static bool append_spelling(JNIEnv *jni, jobject file, Buffer *out) {
    if (java_class_is(jni, file, JAVA_STRING))
        return java_append_string(jni, file, out);
    if (java_class_is(jni, file, "Lsun/nio/fs/UnixPath;"))
        return append_bytes(jni, java_field(jni, file, "path", "[B"), out);
    return java_append_string(jni, java_field(jni, file, "path", JAVA_STRING), out);
}

/* Outside the checkout, only what this JVM has written can differ for a reason that a plan has a part in. */
static void read_file(JNIEnv *jni, SubjectKind kind, const char *path) {
    const char *library = kind == SUBJECT_FILE && text_ends_with(text_of(path), ".jar")
                              ? project_dependency_at(agent.project, path)
                              : NULL;
    if (library)
        credit_read(jni, SUBJECT_LIBRARY, text_of(library), NULL);
    uint32_t written = checkout_holds(path) ? 0 : recorder_find_subject(agent.recorder, kind, text_of(path));
    if (written)
        watch_use(thread_scope(jni), USE_READ, written);
    else if (checkout_holds(path))
        credit_read(jni, kind, text_of(path), path);
}

/* What a build tool writes in this JVM is the tests' input. */
static void write_file(JNIEnv *jni, UseKind use, const char *path) {
    if (activities_are_idle())
        return;
    uint32_t scope = thread_scope(jni);
    for (SubjectKind kind = SUBJECT_FILE; kind <= SUBJECT_PRESENCE; kind++)
        watch_use(scope, use, recorder_subject(agent.recorder, kind, text_of(path), DIGEST_OUTPUT));
}

static bool find_path(const Sighting *sighting, char path[PATH_MAX]) {
    Buffer spelling = {0};
    bool found = append_spelling(sighting->jni, sighting->subject, &spelling) &&
                 checkout_resolve(buffer_as_text(&spelling), path);
    if (spelling.failed)
        watch_fail();
    buffer_release(&spelling);
    return found;
}

static void see_file(const Sighting *sighting, SubjectKind kind, uint32_t access) {
    char path[PATH_MAX];
    if (!find_path(sighting, path))
        return;
    /* Then it fails, whatever the directory lists. Spring Boot tries each on the class path as a jar. */
    struct stat status;
    if ((access & NO_DIRECTORY) && checkout_holds(path) && stat(path, &status) == 0 &&
        S_ISDIR(status.st_mode))
        kind = SUBJECT_PRESENCE;
    if (access & READS)
        read_file(sighting->jni, kind, path);
    if ((access & WRITES) && !((access & ONLY_IF_MISSING) && stat(path, &status) == 0))
        write_file(sighting->jni, access & READS ? USE_CHANGED : USE_ASSIGNED, path);
}

/* Its code may serve any later test. */
void see_native_library(const Sighting *sighting) {
    char path[PATH_MAX];
    if (find_path(sighting, path) && checkout_holds(path))
        credit_file_to_jvm(path, "java.lang.Runtime");
}

void see_file_read(const Sighting *sighting) {
    see_file(sighting, sighting->kind, READS);
}

void see_contents_read(const Sighting *sighting) {
    see_file(sighting, SUBJECT_FILE, READS | NO_DIRECTORY);
}

void see_file_written(const Sighting *sighting) {
    see_file(sighting, SUBJECT_FILE, WRITES);
}

void see_file_created(const Sighting *sighting) {
    see_file(sighting, SUBJECT_FILE, WRITES | ONLY_IF_MISSING);
}

void see_file_stream_output(const Sighting *sighting) {
    bool appends = sighting->detail;
    see_file(sighting, SUBJECT_FILE, WRITES | (appends ? READS : 0));
}

void see_random_access(const Sighting *sighting) {
    enum { MODE_READ_ONLY = 1 };
    see_file(sighting, SUBJECT_FILE, READS | NO_DIRECTORY | (sighting->detail & MODE_READ_ONLY ? 0 : WRITES));
}

void see_system_open(const Sighting *sighting) {
    bool starts_empty = sighting->detail & (O_TRUNC | O_EXCL),
         writes = (sighting->detail & O_ACCMODE) != O_RDONLY;
    see_file(sighting, SUBJECT_FILE,
             (starts_empty ? 0 : READS) | (writes ? WRITES : 0) |
                 (sighting->detail & O_EXCL ? ONLY_IF_MISSING : 0));
}

static bool names_loaded_dependency_class(Text name) {
    Buffer internal = {0};
    for (size_t i = 0; i < name.length; i++)
        buffer_u8(&internal, name.chars[i] == '.' ? '/' : (uint8_t)name.chars[i]);
    bool is_loaded = !internal.failed && dependency_classes_have(buffer_as_text(&internal));
    buffer_release(&internal);
    return is_loaded;
}

/* A new class of the project under the name of the JDK's or a dependency's runs everything. So it does not
 * matter who asked, which saves a walk of the stack. The dependency's next version may lack the class. */
static void look_for_class(JNIEnv *jni, SubjectKind kind, Text name) {
    if (text_starts_with(name, "java.") || text_starts_with(name, "sun.") || text_starts_with(name, "jdk."))
        return;
    if (names_loaded_dependency_class(name))
        credit_use(jni, USE_READ, kind, name);
    else
        credit_read(jni, kind, name, NULL);
}

typedef void NameUse(JNIEnv *jni, SubjectKind kind, Text name);

/* False if there is no string. */
static bool use_name(const Sighting *sighting, jobject string, NameUse *use) {
    Buffer name = {0};
    bool is_named = java_append_string(sighting->jni, string, &name);
    if (is_named)
        use(sighting->jni, sighting->kind, buffer_as_text(&name));
    if (name.failed)
        watch_fail();
    buffer_release(&name);
    return is_named;
}

/* Without a key it is all of them. */
static void use_key(const Sighting *sighting, NameUse *use) {
    if (!use_name(sighting, sighting->subject, use))
        use(sighting->jni, sighting->kind, text_of("*"));
}

static void read_name(JNIEnv *jni, SubjectKind kind, Text name) {
    credit_read(jni, kind, name, NULL);
}

void see_resource(const Sighting *sighting) {
    use_name(sighting, sighting->subject, read_name);
}

/* No compiler can write the file of a class whose name is longer than a path. Tests of limits ask for many.
 */
void see_class_name(const Sighting *sighting) {
    JNIEnv *jni = sighting->jni;
    if (sighting->subject && (*jni)->GetStringLength(jni, sighting->subject) < PATH_MAX)
        use_name(sighting, sighting->subject, look_for_class);
}

/* Another agent starts to change a class on this thread, and may read far below that call. */
void see_transformer(const Sighting *sighting) {
    (void)sighting;
    thread_drop_note();
}

void see_program(const Sighting *sighting) {
    use_name(sighting, java_element(sighting->jni, sighting->subject, 0), read_name);
}

/* The map may be asked for any object, and throws for all but a string. */
void see_variable(const Sighting *sighting) {
    if (!sighting->subject || java_class_is(sighting->jni, sighting->subject, JAVA_STRING))
        use_key(sighting, read_name);
}

/* An address prints as NAME/NUMBERS, and asks no name server for that. */
void see_host(const Sighting *sighting) {
    JNIEnv *jni = sighting->jni;
    if (!sighting->subject || java_call_boolean(jni, sighting->subject, "isLoopbackAddress", "()Z") ||
        java_call_boolean(jni, sighting->subject, "isAnyLocalAddress", "()Z") ||
        java_call_static(jni, "java/net/NetworkInterface", "getByInetAddress",
                         "(Ljava/net/InetAddress;)Ljava/net/NetworkInterface;", sighting->subject))
        return;
    Buffer address = {0};
    bool named = java_append_result(jni, sighting->subject, "toString", &address);
    Text numbers = buffer_as_text(&address), name;
    if (named && text_split(&numbers, '/', &name))
        credit_read(jni, SUBJECT_HOST, name.length > 0 ? name : numbers, NULL);
    else
        watch_fail();
    buffer_release(&address);
}

/* Who reads one matters only if it can differ within one configuration. */
static void read_property(JNIEnv *jni, SubjectKind kind, Text name) {
    if (setting_reach(name) >= SETTING_OF_MACHINE)
        credit_read(jni, kind, name, NULL);
    else
        credit_use(jni, USE_READ, kind, name);
    if (!called_by_library(jni))
        credit_use(jni, USE_READ, SUBJECT_LIBRARY_PROPERTY, name);
}

/* What libraries tell each other is their own state: each Spring context sets some, and reads them all. */
static void assign_property(JNIEnv *jni, SubjectKind kind, Text name) {
    credit_use(jni, USE_ASSIGNED, called_by_library(jni) ? SUBJECT_LIBRARY_PROPERTY : kind, name);
}

void see_property_read(const Sighting *sighting) {
    use_key(sighting, read_property);
}

void see_property_assigned(const Sighting *sighting) {
    use_key(sighting, assign_property);
}

/* False for a class that is not the project's. */
static bool name_project_class(jclass type, Buffer *name) {
    if (!type || watch_append_class_name(type, name))
        return type && project_classes_have(buffer_as_text(name));
    watch_fail();
    return false;
}

static void inspect(const Sighting *sighting, const char *field) {
    Buffer internal = {0}, name = {0};
    if (name_project_class(sighting->subject, &internal)) {
        append_class_name(&name, buffer_as_text(&internal));
        if (name.failed)
            watch_fail();
        else
            credit_read(sighting->jni, sighting->kind, buffer_as_text(&name), NULL);
        if (field)
            shared_state_use_field(thread_scope(sighting->jni), buffer_as_text(&internal), text_of(field),
                                   USE_READ);
    }
    buffer_release(&internal);
    buffer_release(&name);
}

void see_class_inspected(const Sighting *sighting) {
    inspect(sighting, NULL);
}

/* The JDK calls values() only once, and the constants may have state. */
void see_enum_constants(const Sighting *sighting) {
    inspect(sighting, "$VALUES");
}

static void see_field(const Sighting *sighting, bool assigns) {
    JNIEnv *jni = sighting->jni;
    Buffer owner = {0}, name = {0};
    if (name_project_class(java_field(jni, sighting->subject, "clazz", JAVA_CLASS), &owner)) {
        if (java_append_string(jni, java_field(jni, sighting->subject, "name", JAVA_STRING), &name))
            shared_state_use_field(thread_scope(jni), buffer_as_text(&owner), buffer_as_text(&name),
                                   assigns ? USE_ASSIGNED : USE_READ);
        else
            watch_fail();
    }
    buffer_release(&owner);
    buffer_release(&name);
}

void see_field_read(const Sighting *sighting) {
    see_field(sighting, false);
}

void see_field_assigned(const Sighting *sighting) {
    see_field(sighting, true);
}
