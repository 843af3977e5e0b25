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

uint32_t outline_directory_key(DirectoryKind kind, Text directory) {
    return (uint32_t)hash_text(directory, kind);
}

static void add_key(OutlineBuilder *builder, DirectoryKind kind, Text directory) {
    uint64_t key = outline_directory_key(kind, directory);
    buffer_append(&builder->directories, &key, sizeof key);
}

static void add_package(OutlineBuilder *builder, Text package) {
    builder->has_unnamed_package |= package.length == 0;
    add_key(builder, DIRECTORY_OF_CLASSES, package);
    while ((package = path_parent(package)).length > 0)
        add_key(builder, DIRECTORY_ABOVE_CLASSES, package);
}

void outline_add(OutlineBuilder *builder, const Entry *entry) {
    Text name = entry_public_name(entry->name);
    if (!text_ends_with(name, ".class")) {
        builder->files += hash_text(name, outline_covers_contents(name) ? entry->hash : 0);
    } else if (!text_is(name, "module-info.class")) {
        uint64_t package = hash_text(path_parent(name), 0);
        if (package != builder->last_package)
            add_package(builder, path_parent(name));
        builder->last_package = package;
    }
}

uint64_t outline_finish(OutlineBuilder *builder, Buffer *directories) {
    uint64_t *keys = (uint64_t *)(void *)builder->directories.bytes;
    size_t count = builder->directories.length / sizeof *keys;
    if (count > 0)
        qsort(keys, count, sizeof *keys, hash_order);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || keys[i] != keys[i - 1])
            buffer_u32(directories, (uint32_t)keys[i]);
    bool is_known = !builder->directories.failed && !directories->failed && !builder->has_unnamed_package;
    buffer_release(&builder->directories);
    /* A jar may have nothing but classes. */
    return is_known ? builder->files | 1 : NO_OUTLINE;
}
