#pragma once

/* What the changes can reach. Rules mark methods, classes and actors; an actor that ran something
 * marked is affected. Each thing keeps the first cause that reaches it, so the most direct come first. */

#include "model/suite.h"
#include "select/checkout/comparison.h"
#include "select/graph/effects.h"
#include "select/graph/library.h"
#include "select/impact/actors.h"

enum { NO_CAUSE = 0 };

typedef struct {
    const char *rule;
    char *change;    /* "com.acme.Cart.add(int) changed" */
    char *link;      /* how a test depends on it, or NULL if it ran that very code */
    uint32_t root;   /* the cause that this one follows from, or itself */
    bool is_of_code; /* the change is one of a class */
} Cause;

/* What the rules have found about one actor. */
typedef struct {
    uint32_t cause;  /* why it may behave differently */
    bool inherited;  /* the cause is that of a class set-up around it */
    uint32_t demand; /* why it must run even so; the cause's `change` says it all */
    bool is_brought; /* the demand is for the sake of another test that runs */
    bool forced;     /* it runs whatever the budget */
    bool in_order;   /* it shares state with others that run, so they keep their recorded order */
} Finding;

/* How many actors use a subject, in this recording or in a larger one of the same tests. */
typedef struct {
    uint32_t readers;
    uint32_t soft_writers; /* they changed it only behind soft or weak references */
} Usage;

typedef struct {
    /* What the rules work on. All is borrowed, and the graph must not grow any more. */
    const Recording *recording;
    const Suite *suite; /* the recording's */
    const Checkout *checkout;
    const Comparison *comparison;
    const Actors *actors;
    ClassGraph *graph;
    Library *library;
    Effects *effects;
    bool is_observed; /* every JVM recorded all that its tests shared */
    Usage *usages;    /* by subject */

    const char *rule; /* the one that is at work */
    Cause *causes;    /* from index 1 */
    size_t cause_count, cause_capacity;
    NameTable changes;       /* each in words */
    uint32_t *change_causes; /* by change; a member that came or went with its class has the class's */
    uint32_t *edit_causes;   /* by method: it is new or its code differs, in whatever part */
    uint32_t *method_causes;
    uint32_t *class_causes;       /* the tests in the class are affected */
    uint32_t *initializer_causes; /* by class: its initializer, or one above it, is affected */
    uint32_t *subject_causes;     /* an input that differs: a file, a resource, or what reflection shows */
    bool *subjects_followed;      /* into the libraries that read them */
    bool *newly_read, *newly_written; /* by subject: today's code may do so where the recorded code did not */
    uint32_t *jvm_causes;             /* all its tests must run; the cause's `change` says it all */
    Finding *findings;                /* by actor */
    IdList affected;                  /* actors, in the order of their discovery */
    IdList default_setters;           /* causes that bear on a default of the JVM; the link says it all */
    bool has_new_dependency;          /* another version of one, which no change describes */
    size_t mark_count;                /* rises with everything that is marked */
    size_t settled_count;
} Impact;

/* Set the borrowed members first. */
void impact_start(Impact *impact);
void impact_release(Impact *impact);

/* Each makes a cause of the current rule, and takes over the text. The first also lists it as a change. */
uint32_t impact_add_change(Impact *impact, char *change);
uint32_t impact_add_cause(Impact *impact, char *why);
uint32_t impact_derive_cause(Impact *impact, uint32_t cause, char *link);

/* Causes are numbered in the order of their discovery. Either may be NO_CAUSE. */
uint32_t cause_more_direct(uint32_t a, uint32_t b);

void impact_mark_method(Impact *impact, uint32_t method, uint32_t cause);
void impact_mark_methods(Impact *impact, const IdList *methods, uint32_t cause);
void impact_mark_actor(Impact *impact, uint32_t actor, uint32_t cause);

/* The tests in the class, in its subclasses, and in what runs inside any of them. */
void impact_mark_tests_of(Impact *impact, uint32_t class_index, uint32_t cause);

/* Those, and whatever ran or names the class or a subtype. */
void impact_mark_class(Impact *impact, uint32_t class_index, uint32_t cause);

/* These have all the tests of some JVMs run: those that ran the actor, or have the source or the class on
 * their class path. They take over the text. */
void impact_run_jvms(Impact *impact, IdSet jvms, char *why);
void impact_run_jvms_with_source(Impact *impact, const CodeSource *source, char *why);
void impact_run_jvms_with_class(Impact *impact, uint32_t class_index, char *why);

/* Finds the actors that the marks affect. */
void impact_settle(Impact *impact);

/* Why all of one of the actor's JVMs must run, or NO_CAUSE. */
uint32_t impact_cause_in_jvms(const Impact *impact, const Actor *actor);

/* Whether the test is affected, demanded, or in a JVM that runs whole. */
bool impact_makes_due(const Impact *impact, uint32_t test);

/* Why every test must run, or NULL. */
const char *impact_everything(const Impact *impact);
