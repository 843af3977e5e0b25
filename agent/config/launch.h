#pragma once

/* JAVA_TOOL_OPTIONS reaches every JVM of a build, and most of them run no test. */

#include "config/options.h"

typedef enum {
    JVM_OTHER, /* it may run tests, or start JVMs that do */
    JVM_MAVEN, /* it does either */
    JVM_TOOL,  /* it runs no test */
    JVM_GRADLE_CLIENT,
    JVM_MISLED,      /* its launcher took the output of another JVM for a command line */
    JVM_TEST_RUNNER, /* any JVM that it starts belongs to a test */
} JvmRole;

/* `command` is the sun.java.command property: the main class or jar, then its arguments. */
JvmRole launch_role(const char *command);

/* Takes the flag that `record` and `run` added out of the environment, and leaves the user's own. */
void launch_hide_agent(void);

/* Moves that flag from MAVEN_OPTS, if it came that way, to where the JVMs that Maven starts will read it. */
void launch_relay_agent(void);

/* Parses what follows `-agentpath:libcoppice.so=`: options, or `launch=FILE` for those that a command of the
 * engine holds in a file. If that command has ended, it gives options with nothing to do. */
bool launch_read_options(Options *options, const char *given, JvmRole role, Error *error);

/* The command that started this JVM has ended. A daemon lives on, and its next builds are ordinary ones.
 * It asks the file system, except in a known test runner, which ends with its tests. */
bool launch_is_over(const Options *options);
