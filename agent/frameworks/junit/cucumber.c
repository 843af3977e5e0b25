#include "frameworks/junit/cucumber.h"

#include "format/records.h"
#include "frameworks/junit/descriptors.h"
#include "jvm/java_arrays.h"

#include <limits.h>
#include <unistd.h>

#define GHERKIN "Lio/cucumber/core/gherkin/"
#define LIST "()Ljava/util/List;"

jobject cucumber_pickle(JNIEnv *jni, jobject descriptor) {
    jobject pickle = java_field(jni, descriptor, "pickle", GHERKIN "Pickle;");
    return pickle ? pickle : java_field(jni, descriptor, "pickleEvent", GHERKIN "Pickle;");
}

/* A resource's name, or a path from the module's directory, so that it holds in any checkout. */
static bool append_file(JNIEnv *jni, jobject pickle, Buffer *name) {
    Buffer whole = {0};
    bool found = java_append_result(jni, java_call(jni, pickle, "getUri", "()Ljava/net/URI;"),
                                    "getSchemeSpecificPart", &whole);
    Text path = buffer_as_text(&whole);
    while (text_starts_with(path, "//"))
        path = (Text){path.chars + 1, path.length - 1};
    char module[PATH_MAX];
    size_t cut = getcwd(module, sizeof module) && text_starts_with(path, module) ? strlen(module) : 0;
    cut = cut < path.length && path.chars[cut] == '/' ? cut + 1 : text_starts_with(path, "/");
    buffer_append(name, path.chars + cut, path.length - cut);
    buffer_release(&whole);
    return found;
}

/* All of the feature's, whatever a filter or a plan has left of its descriptors. */
static jobjectArray pickles_around(JNIEnv *jni, jobject descriptor) {
    jobject feature = NULL;
    for (jobject at = descriptor; !feature && (at = platform_parent(jni, at));)
        feature = java_field(jni, at, "feature", GHERKIN "Feature;");
    return java_to_array(jni, java_call(jni, feature, "getPickles", LIST));
}

static bool is_alone_of_its_name(JNIEnv *jni, jobject descriptor, Text name) {
    jobjectArray pickles = pickles_around(jni, descriptor);
    Buffer other = {0};
    int namesakes = 0;
    for (jsize i = 0, count = java_length(jni, pickles); i < count && namesakes < 2; i++) {
        jobject pickle = java_element(jni, pickles, i);
        buffer_clear(&other);
        namesakes +=
            !java_append_result(jni, pickle, "getName", &other) || text_equal(name, buffer_as_text(&other));
        java_forget(jni, pickle);
    }
    buffer_release(&other);
    return namesakes == 1;
}

/* Its text, and its table or doc string if it has one. */
static bool append_step(JNIEnv *jni, jobject step, Buffer *out) {
    jobject argument = java_call(jni, step, "getArgument", "()" GHERKIN "Argument;");
    jobject cells = java_call(jni, argument, "cells", LIST);
    java_append_result(jni, cells ? cells : argument, cells ? "toString" : "getContent", out);
    java_forget(jni, cells);
    java_forget(jni, argument);
    buffer_u8(out, '\n');
    return java_append_result(jni, step, "getText", out);
}

static bool append_steps_digest(JNIEnv *jni, jobject pickle, Buffer *name) {
    jobjectArray steps = java_to_array(jni, java_call(jni, pickle, "getSteps", LIST));
    Buffer all = {0};
    bool whole = steps != NULL;
    for (jsize i = 0, count = java_length(jni, steps); whole && i < count; i++) {
        jobject step = java_element(jni, steps, i);
        whole = append_step(jni, step, &all);
        java_forget(jni, step);
    }
    append_distinction(name, "steps", buffer_as_text(&all));
    buffer_release(&all);
    return whole;
}

/* A row's former name was its position, which any row may have had. */
static bool is_row(JNIEnv *jni, jobject pickle) {
    const char *location = "()Lio/cucumber/plugin/event/Location;";
    return java_call_int(jni, java_call(jni, pickle, "getLocation", location), "getLine", "()I") !=
           java_call_int(jni, java_call(jni, pickle, "getScenarioLocation", location), "getLine", "()I");
}

bool cucumber_label(JNIEnv *jni, jobject descriptor, jobject pickle, Label *label) {
    Buffer *name = &label->name;
    bool in_suite = name->length > 0;
    if (in_suite)
        buffer_u8(name, '#');
    if (!append_file(jni, pickle, name))
        return false;
    buffer_append_text(name, text_of(in_suite ? " > " : "#"));
    size_t start = name->length;
    if (!java_append_result(jni, pickle, "getName", name))
        return false;
    bool row = is_row(jni, pickle);
    label->flags |= row ? SCOPE_SHARES_FORMER_NAME : 0;
    Text scenario = {buffer_as_text(name).chars + start, name->length - start};
    return (!row && is_alone_of_its_name(jni, descriptor, scenario)) ||
           append_steps_digest(jni, pickle, name);
}
