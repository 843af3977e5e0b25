#include "observe/jdk/jdk_hooks.h"

#include "jvm/java.h"
#include "jvm/probe.h"
#include "observe/jdk/defaults.h"
#include "observe/jdk/sightings.h"
#include "rewrite/class_rewriter.h"

#include <stdlib.h>

enum { NO_LOCAL = -1, MOST_LOADED_CLASSES = 1 << 14 };

typedef struct {
    const char *class_name;
    const char *methods;    /* names split by spaces; after a `?` come those that only some JDKs have */
    const char *descriptor; /* a prefix of it */
    const char *filter;     /* the method of CoppiceWatch to call */
    int subject, detail;    /* the locals that hold them */
    SightingHandler *handle;
    SubjectKind kind;
} JdkHook;

#define ADDRESS "Ljava/net/InetAddress;"
#define ENVIRONMENT "java/lang/ProcessEnvironment$StringEnvironment"
#define CLASS "java/lang/Class"
#define FILE_CLASS "java/io/File"
#define SYSTEM "java/lang/System"
#define UNIX "sun/nio/fs/UnixNativeDispatcher"
#define UNIX_PATH "Lsun/nio/fs/UnixPath;"

#define NETWORK_HOOK(class_name, methods, handler)                                                           \
    { class_name, methods, "(", "see", NO_LOCAL, NO_LOCAL, handler, SUBJECT_NETWORK_DEFAULT }
#define NETWORK_DEFAULT(class_name, readers)                                                                 \
    NETWORK_HOOK(class_name, readers, see_network_default_read),                                             \
        NETWORK_HOOK(class_name, "setDefault", see_network_default_set)

static const JdkHook HOOKS[] = {
    {CLASS, "privateGetDeclaredMethods privateGetPublicMethods", "(", "seeClass", 0, NO_LOCAL,
     see_class_inspected, SUBJECT_CLASS_METHODS},
    {CLASS, "privateGetDeclaredFields privateGetPublicFields ? getRecordComponents", "(", "seeClass", 0,
     NO_LOCAL, see_class_inspected, SUBJECT_CLASS_FIELDS},
    {CLASS, "getEnumConstantsShared enumConstantDirectory", "(", "seeClass", 0, NO_LOCAL, see_enum_constants,
     SUBJECT_CLASS_FIELDS},
    {CLASS, "privateGetDeclaredConstructors newInstance", "(", "seeClass", 0, NO_LOCAL, see_class_inspected,
     SUBJECT_CLASS_CONSTRUCTORS},
    {CLASS, "annotationData getGenericInfo getDeclaredClasses ? getPermittedSubclasses", "()", "seeClass", 0,
     NO_LOCAL, see_class_inspected, SUBJECT_CLASS_ANNOTATIONS},
    {CLASS, "forName", "(" JAVA_STRING, "seeOnce", 0, NO_LOCAL, see_class_name, SUBJECT_CLASS_NAME},
    {"java/lang/reflect/Field", "get getBoolean getByte getChar getShort getInt getLong getFloat getDouble",
     "(" JAVA_OBJECT, "seeField", 0, NO_LOCAL, see_field_read, SUBJECT_FIELD},
    {"java/lang/reflect/Field", "set setBoolean setByte setChar setShort setInt setLong setFloat setDouble",
     "(" JAVA_OBJECT, "seeField", 0, NO_LOCAL, see_field_assigned, SUBJECT_FIELD},
    {SYSTEM, "getProperty", "(", "seeOnce", 0, NO_LOCAL, see_property_read, SUBJECT_PROPERTY},
    {SYSTEM, "getProperties", "(", "seeOnce", NO_LOCAL, NO_LOCAL, see_property_read, SUBJECT_PROPERTY},
    {SYSTEM, "setProperty clearProperty", "(", "see", 0, NO_LOCAL, see_property_assigned, SUBJECT_PROPERTY},
    {SYSTEM, "setProperties", "(", "see", NO_LOCAL, NO_LOCAL, see_property_assigned, SUBJECT_PROPERTY},
    {"java/util/Locale", "setDefault", "(Ljava/util/Locale$Category;", "see", 1, NO_LOCAL, see_locale_set,
     SUBJECT_DEFAULT},
    {"java/util/TimeZone", "setDefault", "(", "see", 0, NO_LOCAL, see_time_zone_set, SUBJECT_DEFAULT},
    NETWORK_DEFAULT("java/net/Authenticator", "requestPasswordAuthentication ? getDefault"),
    NETWORK_DEFAULT("java/net/CookieHandler", "getDefault"),
    NETWORK_DEFAULT("java/net/ProxySelector", "getDefault"),
    NETWORK_DEFAULT("java/net/ResponseCache", "getDefault"),
    {"java/lang/ClassLoader", "getResource getResources", "(", "see", 1, NO_LOCAL, see_resource,
     SUBJECT_RESOURCE},
    {"java/net/URLClassLoader", "findResource findResources", "(", "see", 1, NO_LOCAL, see_resource,
     SUBJECT_RESOURCE},
    {"jdk/internal/loader/BuiltinClassLoader", "findResource findResourceAsStream",
     "(" JAVA_STRING JAVA_STRING, "see", 2, NO_LOCAL, see_resource, SUBJECT_RESOURCE},
    {"java/lang/ClassLoader", "? loadLibrary0", "(" JAVA_CLASS "L" FILE_CLASS, "see", 1, NO_LOCAL,
     see_native_library, SUBJECT_FILE},
    {"jdk/internal/loader/NativeLibraries", "loadLibrary", "(" JAVA_CLASS "L" FILE_CLASS, "see", 2, NO_LOCAL,
     see_native_library, SUBJECT_FILE},
    {"sun/instrument/InstrumentationImpl", "transform", "(", "see", NO_LOCAL, NO_LOCAL, see_transformer,
     SUBJECT_RESOURCE},
    {"java/lang/ProcessImpl", "start", "([" JAVA_STRING, "see", 0, NO_LOCAL, see_program, SUBJECT_PROGRAM},
    {ENVIRONMENT, "get containsKey", "(" JAVA_OBJECT, "seeOnce", 1, NO_LOCAL, see_variable, SUBJECT_VARIABLE},
    {ENVIRONMENT, "entrySet values", "()", "seeOnce", NO_LOCAL, NO_LOCAL, see_variable, SUBJECT_VARIABLE},
    {"sun/nio/ch/Net", "connect", "(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;" ADDRESS, "see", 2,
     NO_LOCAL, see_host, SUBJECT_HOST},
    {"java/net/AbstractPlainSocketImpl", "doConnect", "(" ADDRESS, "see", 1, NO_LOCAL, see_host,
     SUBJECT_HOST},
    {"java/io/FileInputStream", "open", "(" JAVA_STRING, "see", 1, NO_LOCAL, see_contents_read, SUBJECT_FILE},
    {"java/io/FileOutputStream", "open", "(" JAVA_STRING "Z", "see", 1, 2, see_file_stream_output,
     SUBJECT_FILE},
    {"java/io/RandomAccessFile", "open", "(" JAVA_STRING "I", "see", 1, 2, see_random_access, SUBJECT_FILE},
    {"java/util/zip/ZipFile", "<init>", "(L" FILE_CLASS ";ILjava/nio/charset/Charset;", "see", 1, NO_LOCAL,
     see_contents_read, SUBJECT_FILE},
    {FILE_CLASS, "list ? normalizedList", "()", "see", 0, NO_LOCAL, see_file_read, SUBJECT_FILE},
    {FILE_CLASS, "exists isFile isDirectory canRead length", "(", "see", 0, NO_LOCAL, see_file_read,
     SUBJECT_PRESENCE},
    {FILE_CLASS, "createNewFile mkdir", "(", "see", 0, NO_LOCAL, see_file_created, SUBJECT_FILE},
    {FILE_CLASS, "delete renameTo", "(", "see", 0, NO_LOCAL, see_file_written, SUBJECT_FILE},
    {FILE_CLASS, "renameTo", "(", "see", 1, NO_LOCAL, see_file_written, SUBJECT_FILE},
    {UNIX, "open", "(" UNIX_PATH "I", "see", 0, 1, see_system_open, SUBJECT_FILE},
    {UNIX, "opendir", "(" UNIX_PATH, "see", 0, NO_LOCAL, see_file_read, SUBJECT_FILE},
    {UNIX, "stat lstat access ? stat2 exists", "(" UNIX_PATH, "see", 0, NO_LOCAL, see_file_read,
     SUBJECT_PRESENCE},
    {UNIX, "mkdir", "(" UNIX_PATH, "see", 0, NO_LOCAL, see_file_created, SUBJECT_FILE},
    {UNIX, "rmdir unlink rename", "(" UNIX_PATH, "see", 0, NO_LOCAL, see_file_written, SUBJECT_FILE},
    {UNIX, "rename", "(" UNIX_PATH UNIX_PATH, "see", 1, NO_LOCAL, see_file_written, SUBJECT_FILE},
};
enum { HOOK_COUNT = sizeof HOOKS / sizeof *HOOKS };

/* Gives the bit of a method, or with none the bits of all that every JDK has. */
static uint32_t method_bits(const JdkHook *hook, const Text *method) {
    uint32_t bit = 1;
    Text rest = text_of(hook->methods), name = {"", 0};
    for (; text_split(&rest, ' ', &name); bit <<= 1)
        if (method ? text_equal(name, *method) : text_is(name, "?"))
            break;
    return !method ? bit - 1 : text_equal(name, *method) ? bit : 0;
}

static void emit_hook(CodeEdit *edit, uint32_t index) {
    const JdkHook *hook = &HOOKS[index];
    insert_at_entry(edit);
    if (hook->subject == NO_LOCAL)
        emit(edit, OP_ACONST_NULL);
    else
        emit_local(edit, OP_ALOAD, (uint32_t)hook->subject);
    if (hook->detail == NO_LOCAL)
        emit_small_int(edit, 0);
    else
        emit_local(edit, OP_ILOAD, (uint32_t)hook->detail);
    emit_small_int(edit, index);
    emit_member(edit, OP_INVOKESTATIC, WATCH_CLASS, hook->filter, "(" JAVA_OBJECT "II)V");
    code_edit_need_stack(edit, 3);
}

/* Sets, for each hook, the bits of the methods that it went into. */
static void insert_hooks(CodeEdit *edit, const Probe *probe, void *data) {
    (void)probe;
    uint32_t *bits = data;
    const Member *method = edit->context.method;
    for (uint32_t i = 0; i < HOOK_COUNT; i++) {
        bool may_match = text_is(edit->context.class_file->name, HOOKS[i].class_name) &&
                         text_starts_with(method->descriptor, HOOKS[i].descriptor);
        uint32_t bit = may_match ? method_bits(&HOOKS[i], &method->name) : 0;
        if (bit)
            emit_hook(edit, i);
        bits[i] |= bit;
    }
}

static bool rewrite_parsed(const ClassFile *class_file, Buffer *out) {
    uint32_t bits[HOOK_COUNT] = {0};
    Observer observer = {insert_hooks, bits};
    MethodRewrite *rewrites = calloc(class_file->method_count + 1U, sizeof *rewrites);
    for (uint32_t i = 0; rewrites && i < class_file->method_count; i++)
        rewrites[i] = (MethodRewrite){.observers = &observer, .observer_count = 1};
    bool whole = rewrites && !rewrite_class(class_file, rewrites, out);
    for (uint32_t i = 0; whole && i < class_file->method_count; i++)
        whole = !rewrites[i].left_out;
    for (uint32_t i = 0; whole && i < HOOK_COUNT; i++)
        whole = !text_is(class_file->name, HOOKS[i].class_name) || !(method_bits(&HOOKS[i], NULL) & ~bits[i]);
    free(rewrites);
    return whole;
}

static bool has_hooks(Text class_name) {
    for (uint32_t i = 0; i < HOOK_COUNT; i++)
        if (text_is(class_name, HOOKS[i].class_name))
            return true;
    return false;
}

bool jdk_hooks_rewrite(Text class_name, Cursor bytes, Buffer *out) {
    if (!has_hooks(class_name))
        return false;
    ClassFile class_file;
    Error ignored;
    bool changed =
        classfile_parse(&class_file, bytes.at, bytes.left, &ignored) && rewrite_parsed(&class_file, out);
    classfile_release(&class_file);
    if (!changed)
        watch_lose_all();
    return changed;
}

static bool is_hooked(jclass type, Buffer *name) {
    buffer_clear(name);
    return watch_append_class_name(type, name) && has_hooks(buffer_as_text(name));
}

static bool retransform_loaded(JNIEnv *jni) {
    jvmtiEnv *jvmti = agent.jvmti;
    jint count, hooked = 0;
    jclass *classes;
    if ((*jvmti)->GetLoadedClasses(jvmti, &count, &classes) != JVMTI_ERROR_NONE)
        return false;
    Buffer name = {0};
    for (jint i = 0; i < count; i++)
        if (is_hooked(classes[i], &name))
            classes[hooked++] = classes[i];
    bool done = !name.failed && (*jvmti)->RetransformClasses(jvmti, hooked, classes) == JVMTI_ERROR_NONE;
    buffer_release(&name);
    agent_deallocate(classes);
    return !java_threw(jni) && done;
}

bool jdk_hooks_install(JNIEnv *jni) {
    if ((*jni)->PushLocalFrame(jni, MOST_LOADED_CLASSES) != JNI_OK) {
        java_threw(jni);
        return false;
    }
    bool installed = retransform_loaded(jni);
    (*jni)->PopLocalFrame(jni, NULL);
    return installed;
}

PROBE_NATIVE(void, see, jobject subject, jint detail, jint hook) {
    (void)type;
    /* Tests do not call it, but they could. */
    if (hook >= 0 && hook < HOOK_COUNT)
        HOOKS[hook].handle(&(Sighting){jni, subject, detail, HOOKS[hook].kind, HOOKS[hook].class_name});
}
