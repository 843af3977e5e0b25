#include "select/program_loader.h"

#include "fingerprint/entries.h"
#include "select/linker.h"

typedef struct {
    Program *program;
    LocationKind kind;
    bool linking;
} Pass;

static bool visit_entry(const Entry *entry, void *context, Error *error) {
    (void)error;
    const Pass *pass = context;
    ClassFile class_file;
    if (entry_parse_class(entry, &class_file)) {
        if (pass->linking)
            program_link(pass->program, &class_file);
        else
            program_declare(pass->program, &class_file, pass->kind);
    }
    classfile_release(&class_file);
    return true;
}

static bool run_pass(Pass pass, const Places *places, Error *error) {
    for (const Place *place = places->places; place < places->places + places->count; place++) {
        pass.kind = place->kind;
        if (place->kind != LOCATION_DEPENDENCY && !entries_walk(place->path, true, visit_entry, &pass, error))
            return false;
    }
    return true;
}

/* Reading the files twice costs less than holding them all. */
bool program_load(Program *program, const Places *places, Error *error) {
    return run_pass((Pass){.program = program}, places, error) &&
           run_pass((Pass){.program = program, .linking = true}, places, error);
}
