#include "diff/stability.h"

#include "diff/noise.h"
#include "support/memory.h"

#include <stdlib.h>

/* One scope's keys on one night, in any of that night's runs and in all of them. */
typedef struct {
    IdSet ever, always;
    bool is_witness; /* it ran cleanly, so what it lacks it really did not cover */
} Sighting;

static bool ran_cleanly(const Scope *scope) {
    return scope && scope->has_paths && scope->outcome == OUTCOME_PASSED && !scope->flaky;
}

static Sighting sighting_of(Requirements *requirements, const Scope *scope) {
    if (!scope)
        return (Sighting){0};
    Sighting sighting = {.ever = requirements_ever(requirements, scope),
                         .is_witness = ran_cleanly(scope) && requirements_are_complete(requirements, scope)};
    sighting.always =
        scope->execution_count == 1 ? id_set_copy(sighting.ever) : requirements_stable(requirements, scope);
    return sighting;
}

static void add_difference(IdSet *sum, IdSet a, IdSet b) {
    IdSet difference = id_set_difference(a, b);
    if (difference.count)
        id_set_add_all(sum, difference);
    id_set_release(&difference);
}

static void add_same_code_differences(IdSet *unstable, const Nights *nights, const Sighting *sightings) {
    for (uint32_t night = 0; night < nights->count; night++) {
        if (!sightings[night].is_witness)
            continue;
        add_difference(unstable, sightings[night].ever, sightings[night].always);
        for (uint32_t earlier = night; earlier-- > 0;) {
            if (sightings[earlier].is_witness && nights_same_code(nights, earlier, night)) {
                add_difference(unstable, sightings[night].ever, sightings[earlier].always);
                add_difference(unstable, sightings[earlier].ever, sightings[night].always);
                break;
            }
        }
    }
}

/* Where the code changes daily no two nights are alike, but a key that went and came back is suspect too. */
static void add_comebacks(IdSet *unstable, const Sighting *sightings, uint32_t baseline_count) {
    IdSet gone = {0}, previous = {0};
    for (uint32_t night = 0; night < baseline_count; night++) {
        if (!sightings[night].is_witness)
            continue;
        IdSet back = id_set_intersection(gone, sightings[night].ever);
        id_set_add_all(unstable, back);
        id_set_release(&back);
        add_difference(&gone, previous, sightings[night].ever);
        previous = sightings[night].ever;
    }
    id_set_release(&gone);
}

/* A rare path that shows on the old night would count as lost on the next. It gives itself away by
 * appearing although none of the methods that the scope ran had changed. */
static void add_unprovoked_arrivals(IdSet *unstable, const Nights *nights, const Sighting *sightings,
                                    ScopeKey key, uint32_t old) {
    if (old == 0 || !sightings[old].is_witness || !sightings[old - 1].is_witness ||
        id_set_includes(sightings[old - 1].ever, sightings[old].ever))
        return;
    IdSet methods = scope_methods(&nights->tree, scope_on_night(&nights->recordings[old], key));
    if (methods_are_unchanged(&nights->bodies[old - 1], &nights->bodies[old], methods))
        add_difference(unstable, sightings[old].ever, sightings[old - 1].ever);
    id_set_release(&methods);
}

static Coverage judge_scope(const Nights *nights, Requirements *requirements, ScopeKey key, IdSet *unstable) {
    Sighting sightings[MOST_NIGHTS];
    uint32_t last = nights->count - 1, old = (uint32_t)(nights_old_with_paths(nights) - nights->recordings);
    for (uint32_t night = 0; night <= last; night++)
        sightings[night] = sighting_of(requirements, scope_on_night(&nights->recordings[night], key));
    /* Under a plan the order is another, and what that loses is just what the comparison is for. */
    sightings[last].is_witness &= !nights_new_is_under_plan(nights);
    add_same_code_differences(unstable, nights, sightings);
    add_comebacks(unstable, sightings, last);
    add_unprovoked_arrivals(unstable, nights, sightings, key, old);

    const Scope *before = scope_on_night(&nights->recordings[old], key);
    const Scope *now = scope_on_night(nights_new(nights), key);
    Coverage coverage = {.old_all = id_set_copy(sightings[old].ever),
                         .new_all = id_set_copy(sightings[last].ever)};
    if (ran_cleanly(before) && (!now || requirements_are_complete(requirements, now)))
        coverage.old_firm = id_set_difference(sightings[old].always, *unstable);
    if (ran_cleanly(now) && (!before || requirements_are_complete(requirements, before)))
        coverage.new_firm = id_set_difference(sightings[last].always, *unstable);
    if (now && !requirements_are_complete(requirements, now))
        id_set_add_all(&coverage.new_all, coverage.old_all);
    for (uint32_t night = 0; night <= last; night++) {
        id_set_release(&sightings[night].ever);
        id_set_release(&sightings[night].always);
    }
    return coverage;
}

Coverage coverage_of_scope(const Nights *nights, Requirements *requirements, ScopeKey key) {
    IdSet unstable = {0};
    Coverage coverage = judge_scope(nights, requirements, key, &unstable);
    id_set_release(&unstable);
    return coverage;
}

void coverage_release(Coverage *coverage) {
    id_set_release(&coverage->old_all);
    id_set_release(&coverage->old_firm);
    id_set_release(&coverage->new_all);
    id_set_release(&coverage->new_firm);
}

enum { OLD = 1, OLD_FIRM = 2, NEW = 4, NEW_FIRM = 8, UNSTABLE = 16 };

static void mark(uint8_t *marks, IdSet keys, uint8_t bit) {
    for (uint32_t i = 0; i < keys.count; i++)
        marks[keys.ids[i]] |= bit;
}

static void mark_scope(uint8_t *marks, Names *unstable_tests, const Nights *nights,
                       Requirements *requirements, ScopeKey key) {
    IdSet unstable = {0};
    Coverage coverage = judge_scope(nights, requirements, key, &unstable);
    mark(marks, coverage.old_all, OLD);
    mark(marks, coverage.old_firm, OLD_FIRM);
    mark(marks, coverage.new_all, NEW);
    mark(marks, coverage.new_firm, NEW_FIRM);
    mark(marks, unstable, UNSTABLE);
    if (unstable.count > 0)
        names_add(unstable_tests, key.name);
    coverage_release(&coverage);
    id_set_release(&unstable);
}

static IdSet keys_marked(const uint8_t *marks, uint32_t count, uint8_t with, uint8_t without) {
    IdList keys = {0};
    for (uint32_t key = 0; key < count; key++)
        if ((marks[key] & with) && !(marks[key] & without))
            id_list_push(&keys, key);
    return (IdSet){keys.ids, (uint32_t)keys.count};
}

CoverageChange coverage_change(const Nights *nights, Requirements *requirements) {
    const Recording *old = nights_old_with_paths(nights), *tonight = nights_new(nights);
    uint32_t key_count = requirements_key_count(requirements);
    uint8_t *marks = NEW_ARRAY(uint8_t, key_count);
    Names unstable_tests = {0};
    for (uint32_t i = 0; i < scope_count(tonight); i++)
        mark_scope(marks, &unstable_tests, nights, requirements, scope_key_at(tonight, i));
    for (uint32_t i = 0; i < scope_count(old); i++)
        if (!scope_on_night(tonight, scope_key_at(old, i)))
            mark_scope(marks, &unstable_tests, nights, requirements, scope_key_at(old, i));
    CoverageChange change = {.lost = keys_marked(marks, key_count, OLD_FIRM, NEW),
                             .gained = keys_marked(marks, key_count, NEW_FIRM, OLD),
                             .unstable = keys_marked(marks, key_count, UNSTABLE, OLD_FIRM | NEW_FIRM),
                             .unstable_tests = unstable_tests};
    free(marks);
    return change;
}

void coverage_change_release(CoverageChange *change) {
    id_set_release(&change->lost);
    id_set_release(&change->gained);
    id_set_release(&change->unstable);
    free(change->unstable_tests.names);
}
