#include "report/study/lattice_dot.h"

#include "support/memory.h"
#include "support/terminal.h"

#include <stdlib.h>

#define MOST_NAMES 6

/* One line of a record's field. Graphviz reads entities even here. */
static void write_line(FILE *out, const char *name) {
    Printable line = printable(name);
    for (const char *c = line.text; *c; c++) {
        if (strchr("\\\"{}|<>", *c))
            fputc('\\', out);
        fputc(*c, out);
        if (*c == '&')
            fputs("amp;", out);
    }
    fputs("\\n", out);
}

static void write_names(FILE *out, IdSet ids, RequirementNamer *name_of, const void *context) {
    uint32_t shown = ids.count <= MOST_NAMES ? ids.count : MOST_NAMES - 1;
    for (uint32_t i = 0; i < shown; i++) {
        char *name = name_of(context, ids.ids[i]);
        write_line(out, name);
        free(name);
    }
    if (shown < ids.count)
        fprintf(out, "and %u more\\n", ids.count - shown);
}

static char *name_of_test(const void *suite, uint32_t test) {
    return copy_string(((const Suite *)suite)->tests[test].name);
}

void lattice_write_dot(FILE *out, const Lattice *lattice, RequirementNamer *name_of, const void *context) {
    fputs("digraph lattice {\n"
          "  node [shape=Mrecord, fontname=\"sans-serif\"];\n"
          "  edge [arrowhead=none];\n",
          out);
    for (uint32_t concept = 0; concept < lattice->count; concept ++) {
        IdList parents = {0};
        IdSet requirements = lattice_parents_of(lattice, concept, &parents);
        IdSet tests = lattice_tests_at(lattice, concept);
        for (size_t i = 0; i < parents.count; i++)
            fprintf(out, "  c%u -> c%u;\n", parents.ids[i], concept);
        id_list_release(&parents);
        fprintf(out, "  c%u [label=\"{", concept);
        write_names(out, requirements, name_of, context);
        fputc('|', out);
        write_names(out, tests, name_of_test, lattice->suite);
        fputs(requirements.count + tests.count ? "}\"];\n" : "}\", shape=point, width=0.12];\n", out);
        id_set_release(&requirements);
        id_set_release(&tests);
    }
    fputs("}\n", out);
}
