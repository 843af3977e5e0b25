#include "fingerprint/jar_origins.h"

#include "base/path.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

const JarOrigin JAR_ORIGINS[JAR_ORIGIN_COUNT] = {
    {"classes", LOCATION_PRODUCTION},
    {"test-classes", LOCATION_TESTS},
    {"../classes/java/main", LOCATION_PRODUCTION},
    {"../classes/kotlin/main", LOCATION_PRODUCTION},
    {"../resources/main", LOCATION_PRODUCTION},
    {"../classes/java/testFixtures", LOCATION_TESTS},
    {"../classes/kotlin/testFixtures", LOCATION_TESTS},
    {"../resources/testFixtures", LOCATION_TESTS},
};

char *jar_origin_path(const char *jar, const JarOrigin *origin) {
    char path[PATH_MAX];
    bool named = text_ends_with(text_of(jar), ".jar") &&
                 snprintf(path, sizeof path, "%.*s/%s", TEXT_ARGS(path_parent(text_of(jar))),
                          origin->from_jar) < PATH_MAX;
    return named ? realpath(path, NULL) : NULL;
}
