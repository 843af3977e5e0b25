#include "study/lattice.h"

#include "support/memory.h"

#include <stdlib.h>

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
        lattice->covers[test] = suite_covers_with_setup(suite, test);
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

IdSet lattice_tests_at(const Lattice *lattice, uint32_t concept) {
    IdSet tests = {NEW_ARRAY(uint32_t, lattice->suite->test_count), 0};
    for (uint32_t test = 0; test < lattice->suite->test_count; test++) {
        if (id_set_equal(lattice->covers[test], lattice->intents[concept]))
            tests.ids[tests.count++] = test;
    }
    return tests;
}

IdSet lattice_parents_of(const Lattice *lattice, uint32_t concept, IdList *parents) {
    const IdSet *intents = lattice->intents;
    IdSet own = id_set_copy(intents[concept]);
    parents->count = 0;
    for (uint32_t above = concept; above-- > 0;) {
        bool direct = id_set_includes(intents[concept], intents[above]);
        for (size_t i = 0; direct && i < parents->count; i++)
            direct = !id_set_includes(intents[parents->ids[i]], intents[above]);
        if (!direct)
            continue;
        id_list_push(parents, above);
        IdSet rest = id_set_difference(own, intents[above]);
        id_set_release(&own);
        own = rest;
    }
    return own;
}
