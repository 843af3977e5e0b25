#include "config/launch.h"

#include "base/text.h"

/* Maven is not here: with forkCount=0 it runs the tests itself. */
static const char *const TOOLS[] = {
    "jdk.compiler/",        "jdk.javadoc/",        "jdk.jartool/",          "com.sun.tools.",
    "org.gradle.launcher.", "org.gradle.wrapper.", "org.jetbrains.kotlin.",
};

bool launch_runs_no_tests(const char *command) {
    for (size_t i = 0; i < sizeof TOOLS / sizeof *TOOLS; i++)
        if (text_starts_with(text_of(command), TOOLS[i]))
            return true;
    return false;
}
