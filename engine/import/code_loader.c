#include "import/code_loader.h"

#include "base/hash.h"
#include "support/memory.h"

static uint64_t key_of(Text path, uint64_t digest, bool is_dependency) {
    return hash_text(path, digest + is_dependency);
}

static uint32_t add_source(Recording *recording, const Location *location, size_t *capacity) {
    uint64_t key = key_of(text_of(location->path), location->digest, location->kind == LOCATION_DEPENDENCY);
    uint32_t index = name_table_add(&recording->source_keys, NAME_OF_VALUE(key));
    if (index == recording->source_count) {
        RESERVE(recording->sources, *capacity, (size_t)index + 1);
        recording->sources[recording->source_count++] =
            (CodeSource){.path = location->path, .kind = location->kind, .digest = location->digest};
    } else if (recording->sources[index].kind != location->kind) {
        recording->sources[index].kind = LOCATION_MIXED;
    }
    return index;
}

void code_gather(Recording *recording) {
    NameTable versions = {0};
    IdList sources = {0};
    size_t capacity = 0;
    recording->versions = NEW_ARRAY(CodeVersion, recording->jvm_count);
    for (Jvm *jvm = recording->jvms; jvm < recording->jvms + recording->jvm_count; jvm++) {
        for (uint32_t i = 0; i < jvm->location_count && !jvm->time_only; i++)
            id_list_push(&sources, add_source(recording, &jvm->locations[i], &capacity));
        IdSet set = id_list_take_set(&sources);
        uint64_t key = hash_bytes(set.ids, set.count * sizeof *set.ids, 0);
        jvm->version = name_table_add(&versions, NAME_OF_VALUE(key));
        if (jvm->version == recording->version_count)
            recording->versions[recording->version_count++].sources = set;
        else
            id_set_release(&set);
    }
    id_list_release(&sources);
    name_table_release(&versions);
}

bool code_add_fingerprints(Recording *recording, Cursor payload, Error *error) {
    FingerprintsRecord record;
    if (!read_fingerprints(payload, &record))
        return error_set(error, "the fingerprints are malformed");
    uint64_t key = key_of(record.path, record.digest, false);
    uint32_t index = name_table_find(&recording->source_keys, NAME_OF_VALUE(key));
    if (index != NAME_NOT_FOUND && recording->sources[index].listing.scheme == 0)
        recording->sources[index].listing = listing_decode(&record);
    return true;
}
