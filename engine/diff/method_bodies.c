#include "diff/method_bodies.h"

#include "format/fingerprint_records.h"
#include "support/memory.h"

#include <stdlib.h>

static void add_record(MethodBodies *bodies, const RawRecord *raw) {
    FingerprintsRecord record;
    if (raw->type != RECORD_FINGERPRINTS ||
        !read_fingerprints(cursor_over(raw->payload, raw->length), &record) ||
        record.scheme != FINGERPRINT_SCHEME)
        return;
    bodies->known = true;
    Text class_name = text_of("");
    for (Fingerprint print; fingerprints_next(&record.prints, &print);) {
        if (print.kind == PRINT_CLASS)
            class_name = print.name;
        if (print.kind != PRINT_METHOD || (print.flags & PRINT_TRANSPARENT))
            continue;
        uint32_t method = call_tree_find_method(bodies->tree, class_name, print.name, print.descriptor);
        /* Two modules may have a method of one name, and come in either order. */
        if (method != NO_METHOD && print.contents > bodies->hashes[method])
            bodies->hashes[method] = print.contents;
    }
}

MethodBodies method_bodies_of(const Recording *recording) {
    MethodBodies bodies = {.tree = recording->tree,
                           .hashes = NEW_ARRAY(uint64_t, recording->tree->method_count)};
    for (uint32_t jvm = 0; jvm < recording->jvm_count; jvm++)
        for (uint32_t i = 0; i < recording->jvms[jvm].raw_record_count; i++)
            add_record(&bodies, &recording->jvms[jvm].raw_records[i]);
    return bodies;
}

void method_bodies_release(MethodBodies *bodies) {
    free(bodies->hashes);
    *bodies = (MethodBodies){0};
}

bool method_is_gone(const MethodBodies *bodies, uint32_t method) {
    return bodies->known && bodies->hashes[method] == 0 &&
           bodies->tree->methods[method].kind != METHOD_C_FUNCTION;
}

IdSet methods_changed(const MethodBodies *before, const MethodBodies *now) {
    IdList changed = {0};
    for (uint32_t method = 0; method < now->tree->method_count; method++)
        if (before->hashes[method] != 0 && now->hashes[method] != 0 &&
            before->hashes[method] != now->hashes[method])
            id_list_push(&changed, method);
    return (IdSet){changed.ids, (uint32_t)changed.count};
}

bool methods_are_unchanged(const MethodBodies *before, const MethodBodies *now, IdSet methods) {
    for (uint32_t i = 0; i < methods.count; i++)
        if (now->hashes[methods.ids[i]] == 0 || now->hashes[methods.ids[i]] != before->hashes[methods.ids[i]])
            return false;
    return true;
}
