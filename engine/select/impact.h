#pragma once

/* What the changes can reach. A test is affected if it ran a marked method. Each thing keeps the first
 * cause that reaches it, so the most direct ones should be marked first. */

#include "select/class_graph.h"

enum { NO_CAUSE = 0 };

typedef struct {
    char *change;  /* "com.acme.Cart.add(int) changed" */
    char *link;    /* how a test depends on it, or NULL if it ran that very method */
    uint32_t root; /* the cause that this one follows from, or itself */
} Cause;

typedef struct {
    ClassGraph *graph; /* which must not grow any more */
    Cause *causes;     /* from index 1 */
    size_t cause_count, cause_capacity;
    uint32_t *method_causes, *class_causes, *field_causes;
    uint32_t *way_causes; /* by method: it may have handled a changed value */
    bool *reflected;      /* by class */
    size_t mark_count;    /* rises with everything that is marked */
    char *everything;     /* why every test must run, or NULL */
} Impact;

Impact impact_start(ClassGraph *graph);
void impact_release(Impact *impact);

/* These take over the text. */
uint32_t impact_add_cause(Impact *impact, char *change);
uint32_t impact_derive_cause(Impact *impact, uint32_t cause, char *link);
void impact_run_everything(Impact *impact, char *why);

void impact_mark_method(Impact *impact, uint32_t method, uint32_t cause);

/* Marks whatever could notice the class: its methods and its subtypes', the methods that name one of them,
 * the classes that it annotates, and reflection on it. */
void impact_mark_class(Impact *impact, uint32_t class_index, uint32_t cause);

/* Marks the methods that could reach the class by reflection: from its literal or name, or from that of a
 * subtype or of a class that holds it. */
void impact_mark_reflection(Impact *impact, uint32_t class_index, uint32_t cause);

/* The method may have handled a changed value, and so may the methods that it passes arguments to. Marks
 * the fields in which they could leave it, and the readers of the static ones. */
void impact_mark_stores(Impact *impact, uint32_t method, uint32_t cause);

/* The same for a method that such a method calls, if it takes arguments or hands out a collection. */
void impact_mark_receiver(Impact *impact, uint32_t method, uint32_t cause);
