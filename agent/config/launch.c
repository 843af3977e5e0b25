#include "config/launch.h"

#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *prefix;
    JvmRole role;
} Known;

/* The first match counts. */
static const Known MAIN_CLASSES[] = {
    {"org.gradle.launcher.GradleMain", JVM_GRADLE_CLIENT},
    {"org.gradle.wrapper.", JVM_GRADLE_CLIENT},
    {"org.gradle.launcher.", JVM_TOOL},
    {"Picked up JAVA_TOOL_OPTIONS", JVM_MISLED},
    {"org.codehaus.plexus.classworlds.", JVM_MAVEN},
    {"org.apache.maven.wrapper.", JVM_MAVEN},
    {"org.mvndaemon.", JVM_MAVEN},
    {"org.jetbrains.kotlin.", JVM_TOOL},
    {"jdk.compiler/", JVM_TOOL},
    {"jdk.javadoc/", JVM_TOOL},
    {"jdk.jartool/", JVM_TOOL},
    {"com.sun.tools.", JVM_TOOL},
    {"org.apache.maven.surefire.booter.", JVM_TEST_RUNNER},
    {"worker.org.gradle.process.internal.worker.", JVM_TEST_RUNNER},
    {"org.junit.platform.console.", JVM_TEST_RUNNER},
    {"org.junit.runner.JUnitCore", JVM_TEST_RUNNER},
    {"junit.textui.TestRunner", JVM_TEST_RUNNER},
    {"org.testng.TestNG", JVM_TEST_RUNNER},
    {NULL, JVM_OTHER},
};

static const Known JARS[] = {
    {"gradle-wrapper", JVM_GRADLE_CLIENT},
    {"gradle-gradle-cli-main", JVM_GRADLE_CLIENT},
    {"surefirebooter", JVM_TEST_RUNNER},
    {"junit-platform-console-standalone", JVM_TEST_RUNNER},
    {NULL, JVM_OTHER},
};

static JvmRole role_among(const Known *known, const char *name) {
    while (known->prefix && !text_starts_with(text_of(name), known->prefix))
        known++;
    return known->role;
}

/* A jar's path may hold spaces, so it ends at the first ".jar". NULL if the command starts with a class. */
static const char *jar_name(const char *command) {
    const char *end = strstr(command, ".jar");
    size_t first_word = strcspn(command, " ");
    if (!end || (end > command + first_word && !memchr(command, '/', first_word)))
        return NULL;
    const char *slash = text_find_last((Text){command, (size_t)(end - command)}, '/');
    return slash ? slash + 1 : command;
}

JvmRole launch_role(const char *command) {
    JvmRole role = role_among(MAIN_CLASSES, command);
    const char *jar = role == JVM_OTHER ? jar_name(command) : NULL;
    return jar ? role_among(JARS, jar) : role;
}

/* Gives the flag if the variable had it. */
static const char *take_flag_from(const char *variable) {
    const char *flag = getenv("COPPICE_AGENT_FLAG"), *all = getenv(variable);
    const char *at = flag && *flag && all ? strstr(all, flag) : NULL;
    char *others = at ? strdup(all) : NULL;
    if (!others)
        return NULL;
    const char *after = at + strlen(flag);
    after += strspn(after, " ");
    memcpy(others + (at - all), after, strlen(after) + 1);
    if (*others)
        setenv(variable, others, 1);
    else
        unsetenv(variable);
    free(others);
    return flag;
}

void launch_hide_agent(void) {
    take_flag_from("JAVA_TOOL_OPTIONS");
}

void launch_relay_agent(void) {
    const char *flag = take_flag_from("MAVEN_OPTS"), *others = getenv("JAVA_TOOL_OPTIONS");
    char *all;
    if (flag && asprintf(&all, "%s%s%s", flag, others ? " " : "", others ? others : "") >= 0) {
        setenv("JAVA_TOOL_OPTIONS", all, 1);
        free(all);
    }
}

bool launch_read_options(Options *options, const char *given, JvmRole role, Error *error) {
    if (!given || !text_starts_with(text_of(given), "launch="))
        return options_parse(options, given, error);
    const char *path = given + strlen("launch=");
    Buffer text = {0};
    bool read = file_read(path, &text, error);
    buffer_u8(&text, '\0');
    *options = (Options){0};
    bool parsed = file_is_abandoned(path) || (read && (!text.failed || error_set(error, "out of memory")) &&
                                              options_parse(options, (const char *)text.bytes, error));
    buffer_release(&text);
    return parsed && ((role != JVM_OTHER && role != JVM_MAVEN) || (options->launch = strdup(path)) ||
                      error_set(error, "out of memory"));
}

bool launch_is_over(const Options *options) {
    return options->launch && file_is_abandoned(options->launch);
}
