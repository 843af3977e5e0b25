/* Maven 4's launcher parses .mvn/jvm.config with a Java program, and takes all that it prints for options:
 * also the JVM's "Picked up JAVA_TOOL_OPTIONS". MAVEN_OPTS is not the rule, since scripts often replace it.
 */

#include "launch/carrier.h"

#include "base/file.h"
#include "base/path.h"
#include "support/memory.h"

#include <stdlib.h>
#include <unistd.h>

static bool exists_in(Text directory, const char *name) {
    char *path = format_string("%.*s/%s", TEXT_ARGS(directory), name);
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

/* The nearest directory with a .mvn, from the one that -f names or else the working one. NULL if none. */
static char *maven_base(char *const *command) {
    const char *start = ".";
    for (char *const *word = command; word[0] && word[1]; word++)
        if (strcmp(*word, "-f") == 0 || strcmp(*word, "--file") == 0)
            start = word[1];
    char *absolute = path_absolute(start);
    Text directory = text_of(absolute ? absolute : "");
    while (directory.length > 0 && !exists_in(directory, ".mvn"))
        directory = path_parent(directory);
    char *base = directory.length > 0 ? copy_text(directory) : NULL;
    free(absolute);
    return base;
}

/* Without links; NULL if there is none. */
static char *find_program(const char *name) {
    if (strchr(name, '/'))
        return realpath(name, NULL);
    const char *search_path = getenv("PATH");
    Text rest = text_of(search_path ? search_path : ""), directory;
    char *program = NULL;
    while (!program && text_split(&rest, ':', &directory)) {
        char *path = format_string("%.*s/%s", TEXT_ARGS(directory), name);
        program = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
        free(path);
    }
    return program;
}

static bool launcher_has_parser(const char *name) {
    char *launcher = find_program(name);
    bool has_parser = launcher && exists_in(path_parent(text_of(launcher)), "JvmConfigParser.java");
    free(launcher);
    return has_parser;
}

static bool wrapper_gets_maven_4(const char *base) {
    char *path = format_string("%s/.mvn/wrapper/maven-wrapper.properties", base);
    Buffer properties = {0};
    Error ignored;
    bool gets = file_read(path, &properties, &ignored) &&
                text_contains(buffer_as_text(&properties), "apache-maven-4.");
    buffer_release(&properties);
    free(path);
    return gets;
}

/* A script may call either Maven. */
static bool may_start_parser(const char *program, const char *base) {
    Text name = path_last_name(text_of(program));
    if (text_is(name, "java") || text_starts_with(name, "gradle"))
        return false;
    if (text_starts_with(name, "mvnw"))
        return wrapper_gets_maven_4(base);
    if (text_is(name, "mvn") || text_is(name, "mvnDebug") || text_is(name, "mvnd"))
        return launcher_has_parser(program);
    return launcher_has_parser("mvn") || wrapper_gets_maven_4(base);
}

Carrier carrier_for(char *const *command) {
    char *base = maven_base(command);
    bool breaks = base && exists_in(text_of(base), ".mvn/jvm.config") && may_start_parser(command[0], base);
    free(base);
    return breaks ? CARRIER_MAVEN : CARRIER_JAVA;
}
