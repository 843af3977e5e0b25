#include "select/checkout/jdk.h"

#include "base/file.h"
#include "support/memory.h"

#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

static char *version_in(const char *release_path) {
    static const char KEY[] = "JAVA_VERSION=\"";
    Buffer release = {0};
    Error ignored;
    char *version = NULL;
    if (file_read(release_path, &release, &ignored)) {
        buffer_u8(&release, 0);
        const char *at = release.failed ? NULL : strstr((const char *)release.bytes, KEY);
        if (at)
            version = format_string("%.*s", (int)strcspn(at + strlen(KEY), "\"\n"), at + strlen(KEY));
    }
    buffer_release(&release);
    return version;
}

char *jdk_version_at(const char *java_home) {
    /* Java 8 runs from a directory inside its JDK. */
    char *path =
        format_string("%s/%srelease", java_home, text_ends_with(text_of(java_home), "/jre") ? "../" : "");
    char *version = version_in(path);
    free(path);
    return version;
}

static char *find_java(const char *directories) {
    for (const char *at = directories; *at; at += strspn(at, ":")) {
        size_t length = strcspn(at, ":");
        char *path = format_string("%.*s/java", (int)length, at);
        char *java = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
        free(path);
        if (java)
            return java;
        at += length;
    }
    return NULL;
}

char *jdk_default_home(void) {
    const char *home = getenv("JAVA_HOME"), *directories = getenv("PATH");
    if (home && *home)
        return copy_string(home);
    char *java = find_java(directories ? directories : "");
    char *found = java ? copy_string(dirname(dirname(java))) : NULL;
    free(java);
    return found;
}
