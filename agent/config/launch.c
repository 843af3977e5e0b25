#include "config/launch.h"

#include "base/text.h"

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

void launch_hide_agent(void) {
    const char *flag = getenv("COPPICE_AGENT_FLAG"), *all = getenv("JAVA_TOOL_OPTIONS");
    const char *at = flag && *flag && all ? strstr(all, flag) : NULL;
    char *others = at ? strdup(all) : NULL;
    if (!others)
        return;
    const char *after = at + strlen(flag);
    after += strspn(after, " ");
    memcpy(others + (at - all), after, strlen(after) + 1);
    if (*others)
        setenv("JAVA_TOOL_OPTIONS", others, 1);
    else
        unsetenv("JAVA_TOOL_OPTIONS");
    free(others);
}
