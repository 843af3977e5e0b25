#include "fingerprint/outline.h"

#include "base/hash.h"
#include "base/path.h"

#include <stdlib.h>

Text entry_public_name(Text name) {
    Text skipped;
    for (int i = text_starts_with(name, "META-INF/versions/") ? 3 : 0; i > 0; i--)
        text_split(&name, '/', &skipped);
    return name;
}

bool outline_covers_contents(Text name) {
    return text_starts_with(name, "META-INF/services/") || text_is(name, "junit-platform.properties");
}

void outline_add(OutlineBuilder *builder, const Entry *entry) {
    Text name = entry_public_name(entry->name);
    if (!text_ends_with(name, ".class")) {
        builder->files += hash_text(name, outline_covers_contents(name) ? entry->hash : 0);
    } else if (!text_is(name, "module-info.class")) {
        uint64_t package = hash_text(path_parent(name), 1);
        builder->has_unnamed_package |= path_parent(name).length == 0;
        buffer_append(&builder->packages, &package, sizeof package);
    }
}

uint64_t outline_finish(OutlineBuilder *builder) {
    uint64_t *packages = (uint64_t *)(void *)builder->packages.bytes, sum = builder->files;
    size_t count = builder->packages.length / sizeof *packages;
    if (count > 0)
        qsort(packages, count, sizeof *packages, hash_order);
    for (size_t i = 0; i < count; i++)
        sum += i == 0 || packages[i] != packages[i - 1] ? packages[i] : 0;
    bool is_known = !builder->packages.failed && !builder->has_unnamed_package;
    buffer_release(&builder->packages);
    return is_known ? sum : NO_OUTLINE;
}
