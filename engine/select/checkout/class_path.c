#include "select/checkout/class_path.h"

#include "base/path.h"
#include "fingerprint/outline.h"
#include "fingerprint/snapshot.h"
#include "support/memory.h"

#include <stdlib.h>

bool jar_is_runners(const char *path) {
    return strstr(path, "/org/apache/maven/surefire/") || strstr(path, "/surefirebooter") ||
           text_ends_with(text_of(path), "/gradle-worker.jar");
}

typedef struct {
    const Comparison *comparison;
    const Checkout *checkout;
    const Jvm *jvm;
    uint32_t index;
} Dependencies;

/* NULL after the last. */
static const Location *next_dependency(Dependencies *list) {
    while (list->index < list->jvm->location_count) {
        const Location *location = &list->jvm->locations[list->index++];
        if (location->kind == LOCATION_DEPENDENCY && location->digest != DIGEST_MISSING &&
            !jar_is_runners(location->path) &&
            !comparison_ignores(list->comparison, list->checkout, location->path))
            return location;
    }
    return NULL;
}

static bool has_contents(const Jvm *jvm, const Location *like) {
    for (uint32_t i = 0; i < jvm->location_count; i++)
        if (jvm->locations[i].digest == like->digest)
            return true;
    return false;
}

static const char *name_of(const Location *location) {
    return path_last_name(text_of(location->path)).chars;
}

char *succession_describe(Succession succession) {
    const char *old = name_of(succession.old), *now = name_of(succession.now);
    return strcmp(old, now) == 0 ? format_string("dependency %s changed", now)
                                 : format_string("dependency %s took the place of %s", now, old);
}

static char *describe_replacement(Succession at) {
    char *what = succession_describe(at);
    bool is_reshaped =
        at.old->outline != NO_OUTLINE && at.now->outline != NO_OUTLINE && at.old->outline != at.now->outline;
    char *whole = format_string("%s%s", what, is_reshaped ? ", and has other files or services" : "");
    free(what);
    return whole;
}

/* Either side may be NULL. */
static char *describe_difference(const Jvm *recorded, const Jvm *asker, Succession at) {
    bool is_gone = at.old && !has_contents(asker, at.old), is_new = at.now && !has_contents(recorded, at.now);
    if (is_gone && is_new)
        return describe_replacement(at);
    if (is_new)
        return format_string("dependency %s is new", name_of(at.now));
    return is_gone ? format_string("dependency %s is gone", name_of(at.old))
                   : copy_string("the order of the dependencies changed");
}

static bool is_update(const Jvm *asker, Succession at) {
    return at.old->outline != NO_OUTLINE && at.old->outline == at.now->outline &&
           !has_contents(asker, at.old);
}

static bool matches(const Jvm *asker, Succession at, bool allows_updates) {
    return at.old && at.now && (at.old->digest == at.now->digest || (allows_updates && is_update(asker, at)));
}

ClassPathMatch class_path_match(const Comparison *comparison, const Checkout *checkout, const Jvm *recorded,
                                bool allows_updates) {
    const Jvm *asker = comparison->next_run.asker;
    Dependencies before = {comparison, checkout, recorded, 0}, after = {comparison, checkout, asker, 0};
    ClassPathMatch match = {.all = NEW_ARRAY(Succession, recorded->location_count)};
    Succession at;
    while (
        matches(asker, at = (Succession){next_dependency(&before), next_dependency(&after)}, allows_updates))
        match.all[match.count++] = at;
    if (at.old || at.now)
        match.difference = describe_difference(recorded, asker, at);
    return match;
}
