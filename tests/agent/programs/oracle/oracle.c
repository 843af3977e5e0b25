/* A slow second opinion on the agent's trees. It shares no code with the agent and rewrites nothing: the
 * JVM tells it of every entry and exit. OracleRunner tells it which test is running.
 *
 * Options: CLASS_DIRECTORY:OUTPUT_FILE. It writes a line for each node that a test reaches: the test's
 * name, then the frames from the root, split by tabs. */

#include <jvmti.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uthash.h>

enum { BRIDGE = 0x40, NATIVE = 0x100, SYNTHETIC = 0x1000, DEEPEST_STACK = 1 << 16 };

typedef struct {
    UT_hash_handle hh;
    jmethodID id;
    char *frame; /* NULL if it is transparent */
    bool is_initializer;
} Method;

typedef struct Node {
    struct Node *parent, *first_child, *sibling;
    const char *frame;
    int last_test;
} Node;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char *class_directory;
static FILE *output;
static Method *methods;
static Node root;
static char *test_name;
static int test_number;

static _Thread_local Node **stack;
static _Thread_local int depth, initializers;

static void *or_abort(void *memory) {
    if (!memory)
        abort();
    return memory;
}

static bool is_production(const char *signature) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%.*s.class", class_directory, (int)strlen(signature) - 2, signature + 1);
    return access(path, F_OK) == 0;
}

static Method *method_of(jvmtiEnv *jvmti, jmethodID id) {
    Method *method;
    HASH_FIND_PTR(methods, &id, method);
    if (method)
        return method;
    method = or_abort(calloc(1, sizeof *method));
    method->id = id;
    HASH_ADD_PTR(methods, id, method);
    jclass type;
    jobject loader;
    jint access;
    char *owner, *name, *descriptor;
    if ((*jvmti)->GetMethodDeclaringClass(jvmti, id, &type) ||
        (*jvmti)->GetClassLoader(jvmti, type, &loader) ||
        (*jvmti)->GetClassSignature(jvmti, type, &owner, NULL) ||
        (*jvmti)->GetMethodModifiers(jvmti, id, &access) ||
        (*jvmti)->GetMethodName(jvmti, id, &name, &descriptor, NULL))
        abort();
    method->is_initializer = loader && strcmp(name, "<clinit>") == 0;
    bool accessor = (access & SYNTHETIC) && (strncmp(name, "access$", 7) == 0 || strcmp(name, "<init>") == 0);
    if (!accessor && !(access & (BRIDGE | NATIVE)) && is_production(owner) &&
        asprintf(&method->frame, "%s %s %s", owner, name, descriptor) < 0)
        abort();
    return method;
}

static Node *step(Node *at, const char *frame) {
    for (Node *ancestor = at; ancestor != &root; ancestor = ancestor->parent)
        if (strcmp(ancestor->frame, frame) == 0)
            return ancestor;
    for (Node *child = at->first_child; child; child = child->sibling)
        if (strcmp(child->frame, frame) == 0)
            return child;
    Node *child = or_abort(malloc(sizeof *child));
    *child = (Node){at, NULL, at->first_child, frame, 0};
    return at->first_child = child;
}

static void print_path(const Node *node) {
    if (node == &root)
        return;
    print_path(node->parent);
    fprintf(output, "\t%s", node->frame);
}

static void JNICALL on_entry(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jmethodID id) {
    (void)jni, (void)thread;
    pthread_mutex_lock(&lock);
    const Method *method = method_of(jvmti, id);
    initializers += method->is_initializer;
    if (method->frame && !initializers) {
        stack = stack ? stack : or_abort(calloc(DEEPEST_STACK, sizeof(Node *)));
        Node *node = step(depth ? stack[depth - 1] : &root, method->frame);
        stack[depth++] = node;
        if (test_name && node->last_test != test_number) {
            node->last_test = test_number;
            fputs(test_name, output);
            print_path(node);
            fputc('\n', output);
        }
    }
    pthread_mutex_unlock(&lock);
}

static void JNICALL on_exit_method(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jmethodID id, jboolean threw,
                                   jvalue value) {
    (void)jni, (void)thread, (void)threw, (void)value;
    pthread_mutex_lock(&lock);
    const Method *method = method_of(jvmti, id);
    depth -= method->frame && !initializers;
    initializers -= method->is_initializer;
    pthread_mutex_unlock(&lock);
}

static jvmtiEnv *environment;

JNIEXPORT void JNICALL Java_OracleRunner_running(JNIEnv *jni, jclass type, jstring name);
JNIEXPORT void JNICALL Java_OracleRunner_running(JNIEnv *jni, jclass type, jstring name) {
    (void)type;
    const char *chars = name ? (*jni)->GetStringUTFChars(jni, name, NULL) : NULL;
    pthread_mutex_lock(&lock);
    free(test_name);
    test_name = chars ? strdup(chars) : NULL;
    bool first = test_number++ == 0;
    fflush(output);
    pthread_mutex_unlock(&lock);
    if (chars)
        (*jni)->ReleaseStringUTFChars(jni, name, chars);
    if (first &&
        ((*environment)
             ->SetEventNotificationMode(environment, JVMTI_ENABLE, JVMTI_EVENT_METHOD_ENTRY, NULL) ||
         (*environment)->SetEventNotificationMode(environment, JVMTI_ENABLE, JVMTI_EVENT_METHOD_EXIT, NULL)))
        abort();
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)reserved;
    char *rest = or_abort(strdup(options));
    class_directory = strsep(&rest, ":");
    output = or_abort(fopen(or_abort(rest), "w"));
    jvmtiCapabilities capabilities = {.can_generate_method_entry_events = 1,
                                      .can_generate_method_exit_events = 1};
    jvmtiEventCallbacks callbacks = {.MethodEntry = on_entry, .MethodExit = on_exit_method};
    return (*vm)->GetEnv(vm, (void **)&environment, JVMTI_VERSION_1_2) ||
           (*environment)->AddCapabilities(environment, &capabilities) ||
           (*environment)->SetEventCallbacks(environment, &callbacks, sizeof callbacks);
}
