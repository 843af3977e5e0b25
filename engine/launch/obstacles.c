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

static void look_in(ClassArchiving *found, Text text, const char *source) {
    for (size_t i = 0; !found->source && i < sizeof FLAGS / sizeof *FLAGS; i++)
        if (text_contains(text, FLAGS[i].flag))
            *found = (ClassArchiving){FLAGS[i].flag, FLAGS[i].undoing, copy_string(source)};
}

static void look_in_files(ClassArchiving *found, const char *module, const char *name) {
    char *pattern = format_string("%s%s", module, name);
    glob_t matches = {0};
    Buffer contents = {0};
    Error ignored;
    if (glob(pattern, 0, NULL, &matches) == 0)
        for (size_t i = 0; i < matches.gl_pathc; i++)
            if (file_read(matches.gl_pathv[i], &contents, &ignored))
                look_in(found, buffer_as_text(&contents), matches.gl_pathv[i]);
    buffer_release(&contents);
    globfree(&matches);
    free(pattern);
}

ClassArchiving class_archiving_find(char *const *command) {
    ClassArchiving found = {0};
    for (char *const *word = command; *word; word++)
        look_in(&found, text_of(*word), "the command");
    for (size_t i = 0; i < sizeof VARIABLES / sizeof *VARIABLES; i++) {
        const char *value = getenv(VARIABLES[i]);
        look_in(&found, text_of(value ? value : ""), VARIABLES[i]);
    }
    for (size_t module = 0; module < sizeof MODULES / sizeof *MODULES; module++)
        for (size_t file = 0; !found.source && file < sizeof BUILD_FILES / sizeof *BUILD_FILES; file++)
            look_in_files(&found, MODULES[module], BUILD_FILES[file]);
    /* The user has taken the advice, so this failure has another cause. */
    const char *last_options = getenv("_JAVA_OPTIONS");
    if (found.source && last_options && strstr(last_options, found.undoing)) {
        free(found.source);
        found.source = NULL;
    }
    return found;
}
