#include "baseline/slot_names.h"

#include "base/hash.h"
#include "base/path.h"
#include "fingerprint/settings.h"
#include "select/checkout/checkout.h"
#include "support/memory.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *module_directory(const Jvm *jvm) {
    const char *module = jvm_property(jvm, "module");
    const char *below = path_below(module, text_of(jvm_property(jvm, "checkout")));
    return below ? below : module;
}

char *module_prefix(const char *directory, const char *task) {
    return format_string("%016" PRIx64 "-", hash_text(text_of(task), hash_text(text_of(directory), 0)));
}

char *module_prefix_of_slot(const char *slot) {
    const char *name = path_last_name(text_of(slot)).chars;
    return copy_text((Text){name, strcspn(name, "-") + 1});
}

/* NULL unless the property is part of the configuration. */
static const char *setting_name(const Property *property) {
    if (strcmp(property->key, "include") == 0 || strcmp(property->key, "exclude") == 0)
        return property->key;
    if (!text_starts_with(text_of(property->key), SETTING_PREFIX))
        return NULL;
    const char *name = property->key + strlen(SETTING_PREFIX);
    return setting_reach(text_of(name)) == SETTING_OF_JVM ? name : NULL;
}

char *slot_name(const Jvm *jvm) {
    if (!*jvm_property(jvm, SETTING_PREFIX SETTING_OPTIONS))
        return NULL;
    uint64_t sum = 0;
    for (const Property *at = jvm->properties; at < jvm->properties + jvm->property_count; at++)
        if (setting_name(at))
            sum += hash_text(text_of(at->value), hash_text(text_of(at->key), 0));
    char *prefix = module_prefix(module_directory(jvm), jvm_property(jvm, "task"));
    char *name = format_string("%s%016" PRIx64, prefix, sum);
    free(prefix);
    return name;
}

char *module_label(const Jvm *jvm) {
    const char *task = jvm_property(jvm, "task"), *directory = module_directory(jvm);
    return copy_string(*task ? task : *directory ? directory : ".");
}

static const char *setting_unlike(const Jvm *one, const Jvm *other) {
    for (const Property *at = one->properties; at < one->properties + one->property_count; at++)
        if (setting_name(at) && strcmp(at->value, jvm_property(other, at->key)) != 0)
            return setting_name(at);
    return NULL;
}

char *slot_difference(const Jvm *jvm, const Jvm *other) {
    const char *before = jvm_property(other, "java.version"), *now = jvm_property(jvm, "java.version");
    if (strcmp(before, now) != 0)
        return format_string("the JDK changed from %s to %s", before, now);
    const char *name = setting_unlike(jvm, other);
    if (!name && !(name = setting_unlike(other, jvm)))
        return NULL;
    return *name == '(' ? format_string("the JVM's %.*s changed", (int)strlen(name) - 2, name + 1)
                        : format_string("the JVM's setting %s changed", name);
}
