#pragma once

/* Everything in a recording that ran code, in one list: tests, class set-ups, once-only work, static
 * initializers, and what each JVM ran outside them all. */

#include "model/recording.h"
#include "select/graph/class_graph.h"

#define NO_ACTOR UINT32_MAX

typedef enum {
    ACTOR_TEST,
    ACTOR_CLASS,
    ACTOR_ONCE,
    ACTOR_INITIALIZER,
    ACTOR_OUTSIDE,
    ACTOR_KIND_COUNT
} ActorKind;

/* One bit for each module, whose JVMs share no memory with another's. Past 64, modules share bits. */
typedef uint64_t Modules;
#define ALL_MODULES UINT64_MAX

typedef struct {
    ActorKind kind;
    const char *name;
    uint32_t flags;              /* SCOPE_* */
    uint32_t type;               /* its class in the graph, or NOT_IN_GRAPH */
    uint32_t around;             /* the class set-up that it ran inside, or NO_ACTOR */
    uint32_t starter;            /* of an initializer: the first actor that set it off, or NO_ACTOR */
    const Execution *executions; /* an initializer has none */
    uint32_t execution_count;
    IdSet methods, test_code;   /* in the graph; the first has them all */
    IdSet used[USE_KIND_COUNT]; /* of all executions, from USE_BRANCHES on */
    IdSet jvms;
    Modules modules;
} Actor;

typedef struct {
    Actor *all; /* by kind, and then as in the recording; so a test's index is its own */
    uint32_t count;
    uint32_t first[ACTOR_KIND_COUNT + 1];
    uint32_t *method_of;       /* by recorded method: its index in the graph */
    IdList *readers, *writers; /* by subject, ascending */
    IdList *sites;             /* by subject */
    IdList *users;             /* by once-only scope: those that need it */
    Modules *modules_of;       /* by JVM */
    uint32_t subject_count;
} Actors;

/* Adds the recorded methods to the graph. */
void actors_init(Actors *actors, const Recording *recording, ClassGraph *graph);
void actors_release(Actors *actors);

bool actor_used(const Actor *actor, UseKind kind, uint32_t id);

/* Those that changed the subject only behind soft or weak references, or may have. */
uint32_t actors_count_soft_writers(const Actors *actors, uint32_t subject);

/* Whether it ran any method that the class declares. */
bool actor_ran_class(const Actor *actor, const ClassGraph *graph, uint32_t class_index);

/* Whether it ran a method that does one of the DOES_ things. */
bool actor_did(const Actor *actor, const ClassGraph *graph, uint32_t deeds);

/* The test, class set-up or once-only work during which it first ran: itself, unless it is an initializer. */
const Actor *actor_host(const Actors *actors, const Actor *actor);

/* By their hosts' first executions. */
bool actor_ran_before(const Actors *actors, const Actor *a, const Actor *b);
