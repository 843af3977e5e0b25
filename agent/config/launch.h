#pragma once

/* JAVA_TOOL_OPTIONS reaches every JVM of a build, and most of them run no test. */

#include <stdbool.h>

/* `command` is the sun.java.command property: the main class or jar, then its arguments. */
bool launch_runs_no_tests(const char *command);
