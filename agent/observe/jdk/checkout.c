#include "observe/jdk/checkout.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const REPOSITORY[] = {".git", NULL};
static const char *const BUILD[] = {
    "pom.xml", "settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts", "build.xml",
    NULL};

/* Neither ends in a slash, so the root directory is empty. */
static char working[PATH_MAX], checkout[PATH_MAX];

static bool has_any(const char *directory, const char *const *names) {
    char path[PATH_MAX];
    for (; *names; names++)
        if (snprintf(path, sizeof path, "%s/%s", directory, *names) < PATH_MAX && access(path, F_OK) == 0)
            return true;
    return false;
}

static bool go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    return slash != NULL;
}

bool checkout_start(void) {
    if (!getcwd(working, sizeof working))
        return false;
    if (strcmp(working, "/") == 0)
        *working = '\0';
    char at[PATH_MAX];
    memcpy(checkout, working, PATH_MAX);
    memcpy(at, working, PATH_MAX);
    do {
        if (has_any(at, REPOSITORY) || has_any(at, BUILD))
            memcpy(checkout, at, PATH_MAX);
    } while (!has_any(at, REPOSITORY) && go_up(at));
    return true;
}

const char *checkout_path(void) {
    return *checkout ? checkout : "/";
}

bool checkout_holds(const char *path) {
    size_t length = strlen(checkout);
    return strncmp(path, checkout, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static bool append_parts(char path[PATH_MAX], Text parts) {
    size_t length = strlen(path);
    for (Text part; text_split(&parts, '/', &part);) {
        if (text_is(part, "..")) {
            go_up(path);
            length = strlen(path);
        } else if (part.length > 0 && !text_is(part, ".")) {
            if (length + 1 + part.length >= PATH_MAX)
                return false;
            path[length++] = '/';
            memcpy(path + length, part.chars, part.length);
            path[length += part.length] = '\0';
        }
    }
    return true;
}

/* The file may be missing, so its directory is asked. */
static void follow_links_into_checkout(char path[PATH_MAX]) {
    char directory[PATH_MAX], real[PATH_MAX];
    memcpy(directory, path, strlen(path) + 1);
    if (go_up(directory) && realpath(directory, real) && checkout_holds(real) &&
        append_parts(real, text_of(path + strlen(directory))))
        memcpy(path, real, strlen(real) + 1);
}

bool checkout_resolve(Text spelling, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s", text_starts_with(spelling, "/") ? "" : working);
    if (!append_parts(path, spelling))
        return false;
    if (!checkout_holds(path))
        follow_links_into_checkout(path);
    return true;
}
