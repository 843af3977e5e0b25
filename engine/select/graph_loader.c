#include "select/graph_loader.h"

#include "fingerprint/entries.h"
#include "select/linker.h"

typedef struct {
    ClassGraph *graph;
    LocationKind kind;
    bool linking;
} Pass;

static bool visit_entry(const Entry *entry, void *context, Error *error) {
    (void)error;
    const Pass *pass = context;
    ClassFile class_file;
    if (entry_parse_class(entry, &class_file)) {
        if (pass->linking)
            graph_link(pass->graph, &class_file);
        else
            graph_declare(pass->graph, &class_file, pass->kind);
    }
    classfile_release(&class_file);
    return true;
}

static bool run_pass(Pass pass, const Checkout *checkout, Error *error) {
    for (const Counterpart *part = checkout->parts; part < checkout->parts + checkout->count; part++) {
        pass.kind = part->source->kind;
        if (part->source->kind != LOCATION_DEPENDENCY &&
            !entries_walk(part->path, (EntryOptions){FINGERPRINT_SCHEME, .with_classes = true}, visit_entry,
                          &pass, error))
            return false;
    }
    return true;
}

/* Reading the files twice costs less than holding them all. */
bool graph_load(ClassGraph *graph, const Checkout *checkout, Error *error) {
    return run_pass((Pass){.graph = graph}, checkout, error) &&
           run_pass((Pass){.graph = graph, .linking = true}, checkout, error);
}
