#include "project/layouts.h"

#include "base/path.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

/* As in test-classes, testFixtures and integrationTest, but not latest. */
static bool has_word_test(Text name) {
    for (size_t start = 0, end; start < name.length; start = end) {
        for (end = start + 1; end < name.length && isalpha((unsigned char)name.chars[start]);) {
            if (!islower((unsigned char)name.chars[end]) && !isdigit((unsigned char)name.chars[end]))
                break;
            end++;
        }
        size_t length = end - start;
        if ((length == 4 || length == 5) && strncasecmp(name.chars + start, "tests", length) == 0)
            return true;
    }
    return false;
}

static bool is_working_directory(const char *path) {
    char working[PATH_MAX];
    return getcwd(working, sizeof working) && strcmp(working, path) == 0;
}

LocationKind layout_of_directory(const char *path) {
    Text whole = text_of(path), parent = path_parent(whole), name = path_last_name(whole);
    if (text_ends_with(whole, "/target/classes") || text_ends_with(parent, "/out/production") ||
        (text_is(name, "main") &&
         (text_ends_with(path_parent(parent), "/classes") || text_ends_with(parent, "/classes") ||
          text_ends_with(parent, "/resources"))))
        return LOCATION_PRODUCTION;
    /* `-cp .` says nothing about the classes, whatever the directory is called. */
    if (text_ends_with(parent, "/out/test") || (has_word_test(name) && !is_working_directory(path)))
        return LOCATION_TESTS;
    return LOCATION_MIXED;
}

static bool exists_in(Text directory, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%.*s/%s", TEXT_ARGS(directory), name) < PATH_MAX &&
           access(path, F_OK) == 0;
}

/* Android's Gradle plugin packs a module's classes for its unit tests, as in
 * build/intermediates/runtime_app_classes_jar/debug/bundleDebugClassesToRuntimeJar/classes.jar. */
static LocationKind layout_of_android_jar(const char *path) {
    static const char INTERMEDIATES[] = "/build/intermediates/";
    const char *start = strstr(path, INTERMEDIATES);
    Text rest = text_of(start ? start + strlen(INTERMEDIATES) : ""), artifact, variant;
    if (!text_split(&rest, '/', &artifact) || !text_split(&rest, '/', &variant) ||
        !(text_ends_with(artifact, "_classes_jar") || text_ends_with(artifact, "_classes")))
        return LOCATION_DEPENDENCY;
    return has_word_test(variant) ? LOCATION_TESTS : LOCATION_PRODUCTION;
}

LocationKind layout_of_jar(const char *path) {
    Text whole = text_of(path), parent = path_parent(whole);
    bool of_maven = text_ends_with(parent, "/target") &&
                    (exists_in(parent, "classes") || exists_in(parent, "test-classes"));
    bool of_gradle = text_ends_with(parent, "/libs") && exists_in(path_parent(parent), "classes") &&
                     text_ends_with(path_parent(parent), "/build");
    if (!of_maven && !of_gradle)
        return layout_of_android_jar(path);
    return jar_is_named_for_tests(path) ? LOCATION_TESTS : LOCATION_PRODUCTION;
}

bool jar_is_named_for_tests(const char *path) {
    Text whole = text_of(path);
    return text_ends_with(whole, "-tests.jar") || text_ends_with(whole, "-test.jar") ||
           text_ends_with(whole, "-test-fixtures.jar");
}
