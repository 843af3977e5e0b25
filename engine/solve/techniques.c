#include "solve/techniques.h"

#include "solve/best/best.h"
#include "solve/faults/faults.h"
#include "solve/papers/baselines.h"
#include "solve/papers/covers.h"

#include <string.h>

/* Defines NAME_reduce and NAME_prioritize from a CoverFunction and its variant. */
#define REDUCER(name, cover, variant)                                                                        \
    static bool name##_reduce(const Suite *suite, const SolveOptions *options, Solution *out,                \
                              Error *error) {                                                                \
        return reduce_once((Reducer){(cover), (variant)}, suite, options, out, error);                       \
    }                                                                                                        \
    static bool name##_prioritize(const Suite *suite, const SolveOptions *options, Solution *out,            \
                                  Error *error) {                                                            \
        return reduce_repeatedly((Reducer){(cover), (variant)}, suite, options, out, error);                 \
    }

REDUCER(grd, grd_cover, 0)
REDUCER(two_opt, two_opt_cover, 0)
REDUCER(hgs, hgs_cover, 0)
REDUCER(dgr, dgr_cover, DGR_OBJECT | DGR_ATTRIBUTE | DGR_OWNER)
REDUCER(no_object, dgr_cover, DGR_ATTRIBUTE | DGR_OWNER)
REDUCER(no_attribute, dgr_cover, DGR_OBJECT | DGR_OWNER)
REDUCER(no_owner, dgr_cover, DGR_OBJECT | DGR_ATTRIBUTE)
REDUCER(only_object, dgr_cover, DGR_OBJECT)
REDUCER(only_attribute, dgr_cover, DGR_ATTRIBUTE)
REDUCER(only_owner, dgr_cover, DGR_OWNER)

static bool smsp_reduce(const Suite *suite, const SolveOptions *options, Solution *out, Error *error) {
    return reduce_once((Reducer){smsp_cover, 0}, suite, options, out, error);
}

static const Technique techniques[] = {
    {"best", "the cheapest suite, or the order that covers soonest as JUnit runs it", false, best_reduce,
     best_prioritize},
    {"grd", "greedy: the best test each time", true, grd_reduce, grd_prioritize},
    {"2opt", "greedy over pairs of tests", true, two_opt_reduce, two_opt_prioritize},
    {"hgs", "Harrold, Gupta and Soffa: the rarest requirements first", true, hgs_reduce, hgs_prioritize},
    {"dgr", "delayed greedy: three exact rules before each choice", true, dgr_reduce, dgr_prioritize},
    {"smsp", "every test that no other test includes", false, smsp_reduce, NULL},
    {"dgr-no-object", "dgr without the object rule", true, no_object_reduce, no_object_prioritize},
    {"dgr-no-attribute", "dgr without the attribute rule", true, no_attribute_reduce,
     no_attribute_prioritize},
    {"dgr-no-owner", "dgr without the owner rule", true, no_owner_reduce, no_owner_prioritize},
    {"dgr-only-object", "dgr with the object rule alone", true, only_object_reduce, only_object_prioritize},
    {"dgr-only-attribute", "dgr with the attribute rule alone", true, only_attribute_reduce,
     only_attribute_prioritize},
    {"dgr-only-owner", "dgr with the owner rule alone", true, only_owner_reduce, only_owner_prioritize},
    {"original", "the recorded order", false, NULL, original_order},
    {"reversed", "the recorded order, backwards", false, NULL, reversed_order},
    {"random", "a shuffle, the same for the same seed", false, NULL, random_order},
    {"fastest", "the fastest tests first", false, NULL, fastest_first_order},
};

const Technique technique_for_faults = {"best", "the most faults that can be expected for the time", false,
                                        faults_reduce, faults_prioritize};

const Technique *technique_table(size_t *count) {
    *count = sizeof techniques / sizeof *techniques;
    return techniques;
}

const Technique *technique_named(const char *name) {
    size_t count;
    const Technique *table = technique_table(&count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(table[i].name, name) == 0)
            return &table[i];
    }
    return NULL;
}
