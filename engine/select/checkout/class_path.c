#include "select/checkout/class_path.h"

#include "base/path.h"
#include "fingerprint/snapshot.h"
#include "support/memory.h"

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

char *class_path_difference(const Comparison *comparison, const Checkout *checkout, const Jvm *recorded) {
    const Jvm *asker = comparison->next_run.asker;
    Dependencies before = {comparison, checkout, recorded, 0}, after = {comparison, checkout, asker, 0};
    const Location *old, *now;
    do {
        old = next_dependency(&before);
        now = next_dependency(&after);
    } while (old && now && old->digest == now->digest);
    if (!old && !now)
        return NULL;
    bool is_gone = old && !has_contents(asker, old), is_new = now && !has_contents(recorded, now);
    if (is_gone && is_new && strcmp(name_of(old), name_of(now)) != 0)
        return format_string("dependency %s took the place of %s", name_of(now), name_of(old));
    if (is_new)
        return format_string("dependency %s %s", name_of(now), is_gone ? "changed" : "is new");
    return is_gone ? format_string("dependency %s is gone", name_of(old))
                   : copy_string("the order of the dependencies changed");
}
