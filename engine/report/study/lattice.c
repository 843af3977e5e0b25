#include "report/study/lattice.h"

#include "support/memory.h"
#include "support/terminal.h"

#include <stdlib.h>

#define MOST_NAMES 6

static IdSet covers_with_setup(const Suite *suite, uint32_t test) {
    IdSet covers = id_set_copy(suite->tests[test].covers);
    for (uint32_t c = suite->tests[test].class_index; c != NO_CLASS; c = suite->classes[c].parent)
        id_set_add_all(&covers, suite->classes[c].covers);
    return covers;
}

/* Takes over `intent`, and keeps the intents in order of size. */
static void add_concept(Lattice *lattice, IdSet intent) {
    for (uint32_t i = 0; i < lattice->count; i++) {
        if (id_set_equal(lattice->intents[i], intent)) {
            id_set_release(&intent);
            return;
        }
    }
    uint32_t at = lattice->count++;
    for (; at > 0 && lattice->intents[at - 1].count > intent.count; at--)
        lattice->intents[at] = lattice->intents[at - 1];
    lattice->intents[at] = intent;
}

bool lattice_build(Lattice *lattice, const Suite *suite, Error *error) {
    *lattice =
        (Lattice){NEW_ARRAY(IdSet, LATTICE_MOST_CONCEPTS + 1), 0, NEW_ARRAY(IdSet, suite->test_count), suite};
    if (suite->test_count > LATTICE_MOST_TESTS)
        return error_set(error, "a lattice is drawn for at most %d tests, not %u", LATTICE_MOST_TESTS,
                         suite->test_count);
    IdSet all = {NEW_ARRAY(uint32_t, suite->requirement_count), suite->requirement_count};
    for (uint32_t id = 0; id < all.count; id++)
        all.ids[id] = id;
    add_concept(lattice, all);

    /* The intents are all the intersections of tests' sets. An insertion may make one come up twice. */
    for (uint32_t test = 0; test < suite->test_count; test++) {
        lattice->covers[test] = covers_with_setup(suite, test);
        for (uint32_t i = 0; i < lattice->count; i++) {
            add_concept(lattice, id_set_intersection(lattice->intents[i], lattice->covers[test]));
            if (lattice->count > LATTICE_MOST_CONCEPTS)
                return error_set(error, "its lattice has more than %d concepts, too many to draw",
                                 LATTICE_MOST_CONCEPTS);
        }
    }
    return true;
}

void lattice_release(Lattice *lattice) {
    for (uint32_t i = 0; i < lattice->count; i++)
        id_set_release(&lattice->intents[i]);
    for (uint32_t test = 0; test < lattice->suite->test_count; test++)
        id_set_release(&lattice->covers[test]);
    free(lattice->intents);
    free(lattice->covers);
    *lattice = (Lattice){0};
}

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

static IdSet tests_at(const Lattice *lattice, uint32_t concept) {
    IdSet tests = {NEW_ARRAY(uint32_t, lattice->suite->test_count), 0};
    for (uint32_t test = 0; test < lattice->suite->test_count; test++) {
        if (id_set_equal(lattice->covers[test], lattice->intents[concept]))
            tests.ids[tests.count++] = test;
    }
    return tests;
}

/* Writes the edges from the concepts just above one, and returns the requirements that none of them has. */
static IdSet write_edges_to(FILE *out, const Lattice *lattice, uint32_t concept) {
    const IdSet *intents = lattice->intents;
    IdSet own = id_set_copy(intents[concept]);
    uint32_t parents[LATTICE_MOST_CONCEPTS], parent_count = 0;
    for (uint32_t above = concept; above-- > 0;) {
        bool direct = id_set_includes(intents[concept], intents[above]);
        for (uint32_t i = 0; direct && i < parent_count; i++)
            direct = !id_set_includes(intents[parents[i]], intents[above]);
        if (!direct)
            continue;
        parents[parent_count++] = above;
        fprintf(out, "  c%u -> c%u;\n", above, concept);
        IdSet rest = id_set_difference(own, intents[above]);
        id_set_release(&own);
        own = rest;
    }
    return own;
}

void lattice_write_dot(FILE *out, const Lattice *lattice, RequirementNamer *name_of, const void *context) {
    fputs("digraph lattice {\n"
          "  node [shape=Mrecord, fontname=\"sans-serif\"];\n"
          "  edge [arrowhead=none];\n",
          out);
    for (uint32_t concept = 0; concept < lattice->count; concept ++) {
        IdSet requirements = write_edges_to(out, lattice, concept), tests = tests_at(lattice, concept);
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
