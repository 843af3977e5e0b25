/* No recording shows what today's code will write, so this follows its calls: from the edits, and from all
 * that affected actors ran, which other values may send down other branches. The readers of what it finds are
 * affected. Assumes that an unchanged method which was seen to read a field and leave it alone is a cache or
 * writes other objects, unless an edit calls it. */

#include "classfile/instructions.h"
#include "select/rules/defaults.h"
#include "select/rules/readers.h"
#include "select/rules/rules.h"
#include "select/rules/state.h"
#include "support/memory.h"

#include <stdlib.h>

/* A callback is a small class. */
enum { FEW_METHODS = 8 };

typedef struct {
    Impact *impact;
    uint32_t *causes;       /* by method: why it may run anew */
    bool *called_by_edit;   /* by method */
    uint32_t *initializers; /* by class: 1 + its actor, or 0 if it never ran */
    bool *initialized;      /* by class: the search has come to it */
    bool *ran;              /* by method: in the recording */
    bool *has_objects;      /* by class: the recording or the search has come to one, or to an heir's */
    IdList *waiting;        /* by class: pairs of an instance method and its cause, until it has objects */
    IdList pending;
    bool below_edit;
} Search;

static void reach(Search *search, uint32_t method, uint32_t cause) {
    if (method == NOT_IN_GRAPH || search->causes[method] != NO_CAUSE)
        return;
    search->causes[method] = cause;
    id_list_push(&search->pending, method);
}

static void write_subject(Impact *impact, uint32_t subject, uint32_t writer, uint32_t cause) {
    if (subject == NO_SUBJECT || impact->newly_written[subject] || state_is_pool(impact, subject) ||
        comparison_ignores_field(impact->comparison, &impact->recording->subjects.all[subject]))
        return;
    impact->newly_written[subject] = impact->actors->readers[subject].count > 0;
    const GraphMethod *method = &impact->graph->methods[writer];
    char *how = format_string("%s.%.*s may now write", impact->graph->classes[method->owner].name,
                              TEXT_ARGS(method->name));
    state_mark_readers(impact, subject, ALL_MODULES, cause, how);
    free(how);
}

static bool may_hold_changing_object(Effects *effects, uint32_t field) {
    Text type = effects->graph->fields[field].descriptor;
    return type.length > 1 && !text_starts_with(type, "Ljava/lang/") && effects_can_write(effects, field);
}

/* The agent learns that two fields reach one object only when it changes. A class's own fields may. */
static void write_aliases(Impact *impact, uint32_t field, uint32_t writer, uint32_t cause) {
    const ClassGraph *graph = impact->graph;
    if (!may_hold_changing_object(impact->effects, field))
        return;
    for (uint32_t other = 0; other < graph->field_names.count; other++)
        if (graph->fields[other].owner == graph->fields[field].owner &&
            may_hold_changing_object(impact->effects, other))
            write_subject(impact, state_of_field(impact, other), writer, cause);
}

static void take_writes(Search *search, uint32_t index, const Effect *effect, uint32_t cause) {
    Impact *impact = search->impact;
    const GraphMethod *method = &impact->graph->methods[index];
    bool has_new_arguments = search->called_by_edit[index] && !text_starts_with(method->descriptor, "()");
    for (size_t i = 0; i < effect->all.writes.count; i++) {
        uint32_t field = effect->all.writes.ids[i], subject = state_of_field(impact, field);
        bool fills_its_class =
            text_is(method->name, "<clinit>") && impact->graph->fields[field].owner == method->owner;
        if (subject != NO_SUBJECT && !fills_its_class && effects_can_write(impact->effects, field) &&
            (has_new_arguments || id_list_has(&effect->edited.writes, field) ||
             id_list_has(&effect->overwrites, field) || !state_was_left_by(impact, index, subject))) {
            write_subject(impact, subject, index, cause);
            if (search->below_edit && impact->actors->writers[subject].count == 0 &&
                !id_list_has(&effect->overwrites, field))
                write_aliases(impact, field, index, cause);
        }
    }
    for (size_t i = 0; i < effect->leaked.count && !text_is(method->name, "<clinit>"); i++)
        if (effects_is_mutable(impact->effects, effect->leaked.ids[i]))
            write_subject(impact, state_of_field(impact, effect->leaked.ids[i]), index, cause);
}

/* A key is one of the method's constants, unless it has none or is given one. */
static bool method_may_name(const GraphMethod *method, const char *key) {
    Code code;
    bool has_any = false;
    Instruction instruction;
    method_code(method->file, method->member, &code);
    for (uint32_t offset = 0; instruction_at(&code, offset, &instruction); offset += instruction.length) {
        Cursor constant = pool_body(method->file, instruction_constant(&instruction));
        if (pool_tag(method->file, instruction_constant(&instruction)) != CONSTANT_STRING)
            continue;
        if (text_is(pool_utf8(method->file, cursor_u16(&constant)), key))
            return true;
        has_any = true;
    }
    return !has_any || text_contains(method->descriptor, "Ljava/lang/String;");
}

static void take_deeds(Search *search, uint32_t method, uint32_t deeds, uint32_t cause) {
    Impact *impact = search->impact;
    const Subjects *subjects = &impact->recording->subjects;
    for (uint32_t i = 0; (deeds & DOES_SET_PROPERTY) && i < subjects->count; i++)
        if (subjects->all[i].kind == SUBJECT_PROPERTY &&
            method_may_name(&impact->graph->methods[method], subjects->all[i].name))
            write_subject(impact, i, method, cause);
    for (uint32_t i = 0; (deeds & DOES_SET_NETWORK_DEFAULT) && i < subjects->count; i++)
        if (subjects->all[i].kind == SUBJECT_NETWORK_DEFAULT)
            write_subject(impact, i, method, cause);
    if (deeds & defaults_without_readers(impact))
        defaults_may_be_set(impact, method, cause);
}

/* An initializer that an edit sets off sooner shows its writes to those that used to come before it. */
static void hasten(Impact *impact, const Actor *initializer, uint32_t writer, uint32_t cause) {
    for (int kind = USE_ASSIGNED; kind <= USE_CHANGED; kind++) {
        for (uint32_t i = 0; i < initializer->used[kind].count; i++) {
            uint32_t subject = initializer->used[kind].ids[i];
            const IdList *readers = &impact->actors->readers[subject];
            for (size_t j = 0; j < readers->count; j++)
                if (actor_ran_before(impact->actors, &impact->actors->all[readers->ids[j]], initializer))
                    write_subject(impact, subject, writer, cause);
        }
    }
}

static void initialize(Search *search, uint32_t type, uint32_t cause) {
    Impact *impact = search->impact;
    uint32_t method = search->initialized[type]
                          ? NOT_IN_GRAPH
                          : graph_find_method(impact->graph, type, text_of("<clinit>"), text_of("()V"));
    search->initialized[type] = true;
    if (method == NOT_IN_GRAPH)
        return;
    if (search->initializers[type] == 0)
        reach(search, method, cause);
    else if (search->below_edit)
        hasten(impact, &impact->actors->all[search->initializers[type] - 1], method, cause);
}

/* A library may call any method of an object that it is handed. */
static void construct(Search *search, uint32_t type, uint32_t cause) {
    const ClassGraph *graph = search->impact->graph;
    const GraphClass *made = &graph->classes[type];
    for (size_t i = 0; i < made->methods.count && search->below_edit; i++) {
        const GraphMethod *method = &graph->methods[made->methods.ids[i]];
        if (made->methods.count <= FEW_METHODS && method->callers.count == 0 &&
            (method->flags & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC)
            reach(search, made->methods.ids[i], cause);
    }
}

static void note_objects(Search *search, uint32_t type) {
    IdList types = search->has_objects[type] ? (IdList){0} : graph_supertypes(search->impact->graph, type);
    for (size_t i = 0; i < types.count; i++) {
        IdList *waiting = &search->waiting[types.ids[i]];
        search->has_objects[types.ids[i]] = true;
        for (size_t j = 0; j < waiting->count; j += 2)
            reach(search, waiting->ids[j], waiting->ids[j + 1]);
        id_list_release(waiting);
    }
    id_list_release(&types);
}

/* An old method that no call names is reached only through a supertype, which takes an object of its class. A
 * lambda has no constructor that would show, so an interface's method is always taken. */
static void call(Search *search, uint32_t method, uint32_t cause) {
    const ClassGraph *graph = search->impact->graph;
    const GraphMethod *callee = &graph->methods[method];
    if (text_is(callee->name, "<init>")) {
        note_objects(search, callee->owner);
        construct(search, callee->owner, cause);
    }
    if (callee->callers.count > 0 || search->has_objects[callee->owner] ||
        search->impact->effects->edits[method].is_edited ||
        (graph->classes[callee->owner].flags & ACC_INTERFACE)) {
        reach(search, method, cause);
        initialize(search, callee->owner, cause);
    } else {
        id_list_push(&search->waiting[callee->owner], method);
        id_list_push(&search->waiting[callee->owner], cause);
    }
}

static void follow(Search *search, uint32_t method, const Deeds *deeds, uint32_t cause) {
    Impact *impact = search->impact;
    for (size_t i = 0; i < deeds->callees.count; i++)
        call(search, deeds->callees.ids[i], cause);
    for (size_t i = 0; i < deeds->reads.count; i++) {
        uint32_t subject = state_of_field(impact, deeds->reads.ids[i]);
        initialize(search, impact->graph->fields[deeds->reads.ids[i]].owner, cause);
        if (subject != NO_SUBJECT && search->below_edit)
            impact->newly_read[subject] = true;
    }
    /* What other code did to the JDK when it ran was recorded, or did no harm. */
    if (search->below_edit &&
        (impact->effects->edits[method].is_edited || search->called_by_edit[method] || !search->ran[method]))
        take_deeds(search, method, deeds->deeds, cause);
}

static void drain(Search *search) {
    while (search->pending.count > 0) {
        uint32_t method = search->pending.ids[--search->pending.count];
        const Effect *effect = effect_of(search->impact->effects, method);
        take_writes(search, method, effect, search->causes[method]);
        follow(search, method, &effect->all, search->causes[method]);
    }
}

/* By method: the most direct cause of an actor that ran it. The caller frees it. */
static uint32_t *find_affected_code(const Impact *impact) {
    uint32_t *causes = NEW_ARRAY(uint32_t, impact->graph->method_names.count);
    for (size_t i = 0; i < impact->affected.count; i++) {
        IdSet methods = impact->actors->all[impact->affected.ids[i]].methods;
        for (uint32_t j = 0; j < methods.count; j++)
            causes[methods.ids[j]] =
                cause_more_direct(causes[methods.ids[j]], impact->findings[impact->affected.ids[i]].cause);
    }
    return causes;
}

static void search_from_edits(Search *search, const uint32_t *affected) {
    Impact *impact = search->impact;
    search->below_edit = true;
    for (uint32_t i = 0; i < impact->graph->method_names.count; i++) {
        const GraphMethod *method = &impact->graph->methods[i];
        bool runs_uncalled =
            (method->flags & (PRINT_ANNOTATED | PRINT_TEST)) || text_is(method->name, "<clinit>");
        if (!impact->effects->edits[i].is_edited || (affected[i] == NO_CAUSE && !runs_uncalled))
            continue;
        const Effect *effect = effect_of(impact->effects, i);
        for (size_t j = 0; j < effect->edited.callees.count; j++)
            search->called_by_edit[effect->edited.callees.ids[j]] = true;
        take_writes(search, i, effect, impact->edit_causes[i]);
        follow(search, i, &effect->edited, impact->edit_causes[i]);
    }
    drain(search);
    search->below_edit = false;
}

static Search search_start(Impact *impact) {
    const Actors *actors = impact->actors;
    const ClassGraph *graph = impact->graph;
    uint32_t method_count = graph->method_names.count, class_count = graph->class_names.count;
    Search search = {impact,
                     NEW_ARRAY(uint32_t, method_count),
                     NEW_ARRAY(bool, method_count),
                     .initializers = NEW_ARRAY(uint32_t, class_count),
                     .initialized = NEW_ARRAY(bool, class_count),
                     .ran = NEW_ARRAY(bool, method_count),
                     .has_objects = NEW_ARRAY(bool, class_count),
                     .waiting = NEW_ARRAY(IdList, class_count)};
    for (uint32_t i = actors->first[ACTOR_INITIALIZER]; i < actors->first[ACTOR_INITIALIZER + 1]; i++)
        search.initializers[actors->all[i].type] = i + 1;
    for (uint32_t i = 0; i < actors->count; i++)
        for (uint32_t j = 0; j < actors->all[i].methods.count; j++)
            search.ran[actors->all[i].methods.ids[j]] = true;
    for (uint32_t i = 0; i < method_count; i++)
        if (search.ran[i] && !(graph->methods[i].flags & ACC_STATIC))
            note_objects(&search, graph->methods[i].owner);
    return search;
}

static void search_release(Search *search) {
    for (uint32_t i = 0; i < search->impact->graph->class_names.count; i++)
        id_list_release(&search->waiting[i]);
    free(search->waiting);
    free(search->has_objects);
    free(search->causes);
    free(search->called_by_edit);
    free(search->initializers);
    free(search->initialized);
    free(search->ran);
    id_list_release(&search->pending);
}

static void spread(Impact *impact) {
    if (impact->recording->subjects.count == 0 || impact->changes.count == 0)
        return;
    uint32_t *affected = find_affected_code(impact);
    Search search = search_start(impact);
    search_from_edits(&search, affected);
    for (uint32_t i = 0; i < impact->graph->method_names.count; i++)
        if (affected[i] != NO_CAUSE)
            reach(&search, i, affected[i]);
    drain(&search);
    defaults_check_setters(impact);
    search_release(&search);
    free(affected);
}

const Rule rule_new_writes = {"new-write", .spread = spread};
