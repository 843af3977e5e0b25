#include "observe/jdk/callers.h"

#include "fingerprint/file_digest.h"
#include "jvm/activities.h"
#include "jvm/probe.h"
#include "jvm/settings.h"
#include "observe/common/frames.h"

#include <stdatomic.h>

/* A frame costs half a microsecond, and most questions are settled near the top. */
enum { MOST_FRAMES = 256 };
static const jint PIECES[] = {5, 10, 24, MOST_FRAMES};
enum { NEAREST_PIECE, USUAL_PIECE };

/* A loader or an appender is this near to the read that it asks for. */
enum { NEAR_FRAMES = 32 };

/* They read their own settings and the classes that they are to run, which `select` judges by other means. */
static const char *const RUNNERS[] = {
    "org.apache.maven.",
    "org.codehaus.plexus.",
    "org.gradle.",
    "worker.org.gradle.",
    "com.gradle.",
    "com.intellij.",
    "org.eclipse.jdt.",
    "org.jacoco.",
    "org.junit.platform.console.",
    "org.junit.platform.commons.",
    "org.junit.platform.launcher.listeners.",
    "org.junit.platform.reporting.",
};

/* These make the calls that the source of a project spells out. */
static const char *const LANGUAGES[] = {"clojure.", "groovy.", "kotlin.", "org.codehaus.groovy.", "scala."};

static atomic_bool framework_is_loaded;

typedef struct {
    SiteRecord site;
    uint32_t roles;         /* of the frames down to the project's */
    uint32_t nearest_roles; /* of those down to the first library's */
    jint depth;
    bool has_caller, caller_is_jdk;
} Callers;

void callers_note_framework(void) {
    framework_is_loaded = true;
}

/* False when the project's frame is reached. */
static bool add_frame(Callers *callers, const StackFrame *frame) {
    callers->site.method = frame->method;
    callers->depth++;
    callers->roles |= frame->roles;
    if (!callers->has_caller && !(frame->roles & FRAME_RELAYS)) {
        callers->has_caller = true;
        callers->caller_is_jdk = frame->roles & FRAME_OF_JDK;
    }
    if (callers->site.reader.length == 0) {
        callers->nearest_roles |= frame->roles;
        callers->site.reader = frame->library;
    }
    if (frame->library.length > 0)
        callers->site.entry = frame->library;
    return frame->method == 0;
}

/* Whether the frames so far say all that is asked. */
typedef bool Enough(const Callers *callers);

static bool find_callers(JNIEnv *jni, int first_piece, Enough *is_enough, Callers *callers) {
    *callers = (Callers){.site = {.entry = text_of(""), .reader = text_of("")}};
    jvmtiFrameInfo frames[MOST_FRAMES];
    jint start = 0, count;
    for (const jint *piece = PIECES + first_piece;; piece += *piece < MOST_FRAMES) {
        if ((*agent.jvmti)->GetStackTrace(agent.jvmti, NULL, start, *piece, frames, &count) !=
            JVMTI_ERROR_NONE)
            return false;
        for (jint i = 0; i < count; i++) {
            const StackFrame *frame = frame_of(jni, frames[i].method);
            if (!frame || !add_frame(callers, frame))
                return frame != NULL;
        }
        if (count < *piece && !(callers->roles & FRAME_TRANSFORMS))
            thread_note_outside_project(jni);
        if (count < *piece || is_enough(callers))
            break;
        /* The next piece starts at the last frame of this one, which is sure to be there. */
        start += count - 1;
    }
    callers->site.entry = text_of("");
    return true;
}

static bool knows_reader(const Callers *callers) {
    return callers->site.reader.length > 0;
}

/* A class loader asks each directory for each class. */
static bool is_loader_searching(const Callers *callers) {
    return callers->nearest_roles & FRAME_FINDS_RESOURCE;
}

/* It reflects on each test's class many times, from deep down, and keeps nothing that another class uses. */
static bool is_framework_at_work(const Callers *callers) {
    static const char *const FRAMEWORKS[] = {"junit.", "org.junit.", "org.testng."};
    return text_starts_with_any(callers->site.reader, FRAMEWORKS, sizeof FRAMEWORKS / sizeof *FRAMEWORKS) &&
           !activities_are_idle();
}

static bool knows_near_frames(const Callers *callers) {
    return knows_reader(callers) && callers->depth >= NEAR_FRAMES;
}

static bool knows_who_opens(const Callers *callers) {
    return is_loader_searching(callers) || knows_near_frames(callers);
}

static bool never(const Callers *callers) {
    (void)callers;
    return false;
}

static bool is_file(SubjectKind kind) {
    return kind == SUBJECT_FILE || kind == SUBJECT_PRESENCE || kind == SUBJECT_LIBRARY;
}

static bool is_runner(Text reader) {
    return text_starts_with_any(reader, RUNNERS, sizeof RUNNERS / sizeof *RUNNERS);
}

static bool is_read_by_library(const Callers *callers) {
    return knows_reader(callers) &&
           !text_starts_with_any(callers->site.reader, LANGUAGES, sizeof LANGUAGES / sizeof *LANGUAGES);
}

bool called_by_library(JNIEnv *jni) {
    Callers callers;
    return find_callers(jni, USUAL_PIECE, knows_reader, &callers) && is_read_by_library(&callers);
}

bool credit_calling_method(JNIEnv *jni, uint32_t subject) {
    Callers callers;
    if (!find_callers(jni, NEAREST_PIECE, is_read_by_library, &callers))
        return false;
    if (callers.site.method && !is_read_by_library(&callers))
        recorder_add_site(agent.recorder, &(SiteRecord){.subject = subject,
                                                        .method = callers.site.method,
                                                        .entry = text_of(""),
                                                        .reader = text_of("")});
    return true;
}

static bool concerns_tests(const Callers *callers, SubjectKind kind, Text name) {
    if (is_file(kind) && is_loader_searching(callers))
        return false;
    /* The JDK takes all properties to find its own, and a runner to copy them into its reports. */
    if (kind == SUBJECT_PROPERTY && text_is(name, "*") &&
        (callers->caller_is_jdk || is_runner(callers->site.reader)))
        return false;
    bool is_class_file = text_ends_with(name, ".class"), is_loading = callers->roles & FRAME_LOADS_CLASS;
    if (callers->site.reader.length > 0 && (callers->roles & FRAME_TRANSFORMS))
        return !is_runner(callers->site.reader);
    if (is_loading && (is_class_file || (is_file(kind) && callers->site.reader.length == 0)))
        return false;
    return callers->site.method || !activities_are_idle() ||
           (framework_is_loaded && callers->site.reader.length > 0 && !is_runner(callers->site.reader));
}

static uint32_t subject_for(SubjectKind kind, Text name, const char *path) {
    uint32_t known = recorder_find_subject(agent.recorder, kind, name);
    if (known)
        return known;
    uint64_t digest = path ? file_digest(kind, path) : 0;
    if (kind == SUBJECT_VARIABLE)
        digest = variable_digest(name, settings_whereabouts());
    return recorder_subject(agent.recorder, kind, name, digest);
}

static void add_read(uint32_t scope, const Callers *callers, bool is_of_path) {
    if (callers->site.reader.length > 0)
        recorder_add_site(agent.recorder, &callers->site);
    /* What a weaver reads as it changes a class is in that class for every later test. */
    if (callers->site.reader.length > 0 && (callers->roles & FRAME_TRANSFORMS) &&
        (callers->roles & FRAME_LOADS_CLASS))
        scope_use_outside(agent.recorder, USE_READ, callers->site.subject);
    else if (is_of_path)
        watch_use(scope, USE_READ, callers->site.subject);
    else
        watch_use_on_any_thread(scope, USE_READ, callers->site.subject);
}

/* A Spring context's start makes tens of thousands of reads, with 200 frames and no project's below each. */
static Enough *enough_for(JNIEnv *jni, SubjectKind kind, Text name) {
    if (!thread_is_outside_project(jni))
        return is_file(kind) ? is_loader_searching : subject_is_of_class(kind) ? is_framework_at_work : never;
    return is_file(kind)                    ? knows_who_opens
           : text_ends_with(name, ".class") ? knows_near_frames
                                            : knows_reader;
}

void credit_read(JNIEnv *jni, SubjectKind kind, Text name, const char *digest_path) {
    Callers callers;
    Enough *is_enough = enough_for(jni, kind, name);
    int piece = is_file(kind) || kind == SUBJECT_CLASS_CONSTRUCTORS ? NEAREST_PIECE : USUAL_PIECE;
    if (!find_callers(jni, piece, is_enough, &callers)) {
        watch_fail();
        return;
    }
    if (!concerns_tests(&callers, kind, name))
        return;
    uint32_t scope = bookkeeping_begin(jni);
    /* A test may yet read a log, which then has to be known as it was before the first line was added. */
    callers.site.subject = subject_for(kind, name, digest_path);
    if (!digest_path || !(callers.roles & FRAME_REPORTS))
        add_read(scope, &callers, digest_path != NULL);
    bookkeeping_end(jni);
}

void credit_file_to_jvm(const char *path, const char *reader) {
    SiteRecord site = {.subject = subject_for(SUBJECT_FILE, text_of(path), path),
                       .entry = text_of(""),
                       .reader = text_of(reader)};
    recorder_add_site(agent.recorder, &site);
    scope_use_outside(agent.recorder, USE_READ, site.subject);
}

void credit_use(JNIEnv *jni, UseKind use, SubjectKind kind, Text name) {
    if (!activities_are_idle())
        watch_use_on_any_thread(thread_scope(jni), use, recorder_subject(agent.recorder, kind, name, 0));
}
