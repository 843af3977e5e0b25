#pragma once

/* What today's code may do to static fields and to all that they reach, judged by where values flow within
 * each method and through its calls. A value that is put into an object's field is not followed any further.
 */

#include "select/graph/class_graph.h"

/* Of the whole method, or of its edited instructions. */
typedef struct {
    IdList reads, writes; /* static fields; to change what one reaches is to write it */
    IdList callees;       /* with all that override them */
    uint32_t mutates;     /* a bit for each parameter, the receiver first */
    uint32_t deeds;       /* DOES_* */
} Deeds;

typedef struct {
    Deeds all, edited;       /* the latter's writes include those that an edit in a callee makes */
    IdList returned, leaked; /* static fields whose values it returns; that its edits return or store */
    IdList overwrites;       /* static fields that it assigns without having read them */
    uint32_t returns, keeps; /* the parameters that it returns, or stores */
    bool begun;
} Effect;

/* By method. */
typedef struct {
    bool is_edited;
    bool *unmatched; /* by offset: the instruction is at or after an edit. NULL stands for all */
} Edit;

typedef struct {
    ClassGraph *graph;
    Edit *edits;     /* to be filled in before any effect is asked for */
    Effect *effects; /* by method */
    int depth;
} Effects;

Effects effects_start(ClassGraph *graph);
void effects_release(Effects *effects);

/* Within a cycle of calls, a method sees only what is known so far of the others. */
const Effect *effect_of(Effects *effects, uint32_t method);

/* Whether it is an instance method, other than a constructor, that may change its object. */
bool effects_changes_receiver(Effects *effects, uint32_t method);

/* False for a final field whose value has no state. */
bool effects_can_write(Effects *effects, uint32_t field);

/* Whether code that gets hold of the field's value could change it. */
bool effects_is_mutable(Effects *effects, uint32_t field);
