#pragma once

/* Recordings that are kept apart, so that they can be compared. They share one tree, and so their ids. */

#include "diff/method_bodies.h"
#include "model/input.h"

/* The last night is the new one, and those before it are the baseline, oldest first. */
typedef struct {
    CallTree tree;
    Recording *recordings;
    uint64_t *codes;      /* by night: equal if the same code ran; 0 if that is not known */
    MethodBodies *bodies; /* by night, once they are sealed */
    uint32_t count;
    bool are_matrices;
    Input new_input; /* borrows the new night's recording, or holds its matrix */
} Nights;

/* The recordings point to the tree, so the struct must not move. */
void nights_init(Nights *nights);
void nights_release(Nights *nights);

/* Takes over a recording that was loaded into the nights' tree. */
void nights_add(Nights *nights, Recording recording);

/* The same, in place of the nights from `first` up to `end`. */
void nights_replace(Nights *nights, uint32_t first, uint32_t end, Recording recording);

/* Takes over a matrix. Each of its requirements becomes a path of one frame. */
void nights_add_matrix(Nights *nights, Input matrix);

/* After the last night is added, when the tree has all its methods. If some of the baseline ran in the new
 * night's order, the rest of it is dropped: first uses, with their paths and time, move with the order. */
void nights_seal(Nights *nights);

static inline const MethodBodies *nights_bodies(const Nights *nights, const Recording *night) {
    return &nights->bodies[night - nights->recordings];
}

static inline const Recording *nights_new(const Nights *nights) {
    return &nights->recordings[nights->count - 1];
}

/* The new night as a suite, whose tests have the same indexes. The nights own it. */
Input *nights_new_input(Nights *nights, Criterion criterion);

/* The latest baseline night with paths, or NULL. */
const Recording *nights_old_with_paths(const Nights *nights);

bool nights_same_code(const Nights *nights, uint32_t a, uint32_t b);

/* The new night ran under a plan, and the one before it did not. Shards alone make every night partial. */
bool nights_new_is_under_plan(const Nights *nights);

/* The whole baseline ran in the other order. */
bool nights_differ_in_order(const Nights *nights);

/* NULL for the root, which stands for the tests themselves. */
const char *nights_frame(const Nights *nights, uint32_t method);

/* Names a scope on any night. */
typedef struct {
    const char *name;
    ScopeKind kind; /* a test, a class or once-only work */
} ScopeKey;

const Scope *scope_on_night(const Recording *night, ScopeKey key);

/* Counts the tests, then the classes, then the once-only work. */
static inline uint32_t scope_count(const Recording *night) {
    return night->tests.count + night->classes.count + night->once.count;
}
const Scope *scope_at(const Recording *night, uint32_t index);
ScopeKey scope_key_at(const Recording *night, uint32_t index);

/* Every node that any of those reached. */
IdSet night_nodes(const Recording *night);

/* The production and test methods that a scope ever ran. */
IdSet scope_methods(const CallTree *tree, const Scope *scope);

/* Of all of those. */
int64_t night_cost_ns(const Recording *night);

/* The names are borrowed from the nights. */
typedef struct {
    const char **names;
    size_t count, capacity;
} Names;

void names_add(Names *names, const char *name);
