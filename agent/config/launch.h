#pragma once

/* JAVA_TOOL_OPTIONS reaches every JVM of a build, and most of them run no test. */

typedef enum {
    JVM_OTHER, /* it may run tests, or start JVMs that do; Maven does either */
    JVM_TOOL,  /* it runs no test */
    JVM_GRADLE_CLIENT,
    JVM_TEST_RUNNER, /* any JVM that it starts belongs to a test */
} JvmRole;

/* `command` is the sun.java.command property: the main class or jar, then its arguments. */
JvmRole launch_role(const char *command);

/* Takes the flag that `record` and `run` added out of the environment, and leaves the user's own. */
void launch_hide_agent(void);
