#include "launch/obstacles.h"

#include "base/file.h"
#include "support/memory.h"

#include <glob.h>
#include <stdlib.h>

static const ClassArchiving FLAGS[] = {
    {"-XX:ArchiveClassesAtExit", "-XX:ArchiveClassesAtExit=", NULL},
    {"-XX:+AutoCreateSharedArchive", "-XX:-AutoCreateSharedArchive", NULL},
    {"-XX:+RecordDynamicDumpInfo", "-XX:-RecordDynamicDumpInfo", NULL},
};
static const char *const VARIABLES[] = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "JAVA_OPTS",
                                        "MAVEN_OPTS",        "MAVEN_ARGS",       "GRADLE_OPTS"};
static const char *const BUILD_FILES[] = {".mvn/*.config", "gradle.properties", "pom.xml", "build.gradle*"};
static const char *const MODULES[] = {"", "*/", "*/*/"};

static char *file_with(const char *module, const char *name, const char *setting) {
    char *pattern = format_string("%s%s", module, name), *found = NULL;
    glob_t matches = {0};
    Buffer contents = {0};
    Error ignored;
    if (glob(pattern, 0, NULL, &matches) == 0)
        for (size_t i = 0; !found && i < matches.gl_pathc; i++)
            if (file_read(matches.gl_pathv[i], &contents, &ignored) &&
                text_contains(buffer_as_text(&contents), setting))
                found = copy_string(matches.gl_pathv[i]);
    buffer_release(&contents);
    globfree(&matches);
    free(pattern);
    return found;
}

char *build_setting_source(char *const *command, const char *setting) {
    for (char *const *word = command; *word; word++)
        if (strstr(*word, setting))
            return copy_string("the command");
    for (size_t i = 0; i < sizeof VARIABLES / sizeof *VARIABLES; i++) {
        const char *value = getenv(VARIABLES[i]);
        if (value && strstr(value, setting))
            return copy_string(VARIABLES[i]);
    }
    char *found = NULL;
    for (size_t module = 0; module < sizeof MODULES / sizeof *MODULES; module++)
        for (size_t file = 0; !found && file < sizeof BUILD_FILES / sizeof *BUILD_FILES; file++)
            found = file_with(MODULES[module], BUILD_FILES[file], setting);
    return found;
}

ClassArchiving class_archiving_find(char *const *command) {
    const char *last_options = getenv("_JAVA_OPTIONS");
    ClassArchiving found = {0};
    /* Where the user has taken the advice, the failure has another cause. */
    for (size_t i = 0; !found.source && i < sizeof FLAGS / sizeof *FLAGS; i++) {
        found = FLAGS[i];
        if (!last_options || !strstr(last_options, found.undoing))
            found.source = build_setting_source(command, found.flag);
    }
    return found;
}
