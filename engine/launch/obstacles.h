#pragma once

/* Settings that keep a JVM from starting with the agent. The JVM refuses before it loads the agent, and its
 * output is not ours to read, so they are looked for once a command has gone wrong. */

#include <stddef.h>

/* JDK 8 drops a longer JAVA_TOOL_OPTIONS without a word. */
enum { LONGEST_TOOL_OPTIONS = 1023 };

typedef struct {
    const char *flag;
    const char *undoing; /* the flag that turns it off again */
    char *source;        /* a file, a variable or "the command"; NULL if no such flag was found */
} ClassArchiving;

/* Looks in the command, the environment, and the build files under the working directory. The caller frees
 * the result, which is as `source` above. */
char *build_setting_source(char *const *command, const char *setting);

ClassArchiving class_archiving_find(char *const *command);
