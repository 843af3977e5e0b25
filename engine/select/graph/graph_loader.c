#include "select/graph/graph_loader.h"

#include "fingerprint/entries.h"
#include "select/graph/empty_constants.h"
#include "select/graph/linker.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    ClassGraph *graph;
    uint32_t part;
    LocationKind kind;
    size_t capacity;
} Loader;

static bool declare_entry(const Entry *entry, void *context, Error *error) {
    (void)error;
    Loader *loader = context;
    ClassGraph *graph = loader->graph;
    if (entry->class_bytes.length == 0)
        return true;
    Entry kept = *entry;
    char *bytes = copy_array(entry->class_bytes.chars, entry->class_bytes.length, 1);
    kept.class_bytes.chars = bytes;
    ClassFile *file = NEW_ARRAY(ClassFile, 1);
    if (!entry_parse_class(&kept, file)) {
        classfile_release(file);
        free(file);
        free(bytes);
        return true;
    }
    RESERVE(graph->files, loader->capacity, graph->file_count + 1);
    graph->files[graph->file_count++] = file;
    uint32_t type = graph_declare(graph, file, loader->kind);
    id_list_push(&graph->classes[type].parts, loader->part);
    return true;
}

static bool has_classes(const Checkout *checkout, size_t part) {
    return part < checkout->count && checkout->parts[part].source->kind != LOCATION_DEPENDENCY;
}

void graph_load(ClassGraph *graph, const Checkout *checkout) {
    Loader loader = {.graph = graph};
    for (; loader.part < checkout->count; loader.part++) {
        const Counterpart *part = &checkout->parts[loader.part];
        Error ignored;
        loader.kind = part->source->kind;
        if (has_classes(checkout, loader.part))
            entries_walk(part->path, (EntryOptions){part->scheme, .with_classes = true}, declare_entry,
                         &loader, &ignored);
    }
    for (size_t i = 0; i < graph->file_count; i++) {
        graph_link(graph, graph->files[i]);
        empty_constants_find(graph, graph->files[i]);
    }
}

static bool are_alike(const Counterpart *a, const Counterpart *b) {
    return a->source->kind == b->source->kind && a->scheme == b->scheme && strcmp(a->path, b->path) == 0;
}

bool graph_loads_alike(const Checkout *a, const Checkout *b) {
    for (size_t i = 0; i < a->count || i < b->count; i++)
        if (has_classes(a, i) != has_classes(b, i) ||
            (has_classes(a, i) && !are_alike(&a->parts[i], &b->parts[i])))
            return false;
    return true;
}
