#include "select/impact/borrowed_writes.h"

#include "format/schedule.h"

/* No recording shows an accessor that the compiler made, but each shows its callers. */
static bool ran_reader(const Actor *actor, const ClassGraph *graph, const GraphField *field) {
    for (size_t i = 0; i < field->readers.count; i++) {
        const GraphMethod *reader = &graph->methods[field->readers.ids[i]];
        if (id_set_has(actor->methods, field->readers.ids[i]))
            return true;
        for (size_t j = 0; j < reader->callers.count && (reader->flags & ACC_SYNTHETIC); j++)
            if (id_set_has(actor->methods, reader->callers.ids[j]))
                return true;
    }
    return false;
}

/* The graph has today's code, so what a changed method used to read is unknown. */
static bool ran_possible_reader(const Actor *actor, ClassGraph *graph, const GraphField *field,
                                const Changes *changes) {
    Text nest = outermost_class_of(text_of(graph->classes[field->owner].name));
    for (const Change *change = changes->changes; change < changes->changes + changes->count; change++) {
        bool in_nest =
            change->class_name.length > 0 && text_equal(outermost_class_of(change->class_name), nest);
        if (in_nest && (change->print.kind == PRINT_FIELD || (change->print.flags & ACC_SYNTHETIC)))
            return true;
        if (change->print.kind == PRINT_METHOD && (in_nest || !field->is_private) &&
            id_set_has(actor->methods, graph_find_method(graph, graph_find_class(graph, change->class_name),
                                                         change->print.name, change->print.descriptor)))
            return true;
    }
    return false;
}

static bool hosts_a_writer(const Actors *actors, const Actor *host, const IdList *writers) {
    for (size_t i = 0; i < writers->count; i++) {
        const Actor *writer = &actors->all[writers->ids[i]];
        if (writer != host && actor_host(actors, writer) == host)
            return true;
    }
    return false;
}

void borrowed_writes_drop(Actors *actors, const Subjects *subjects, ClassGraph *graph,
                          const Changes *changes) {
    for (uint32_t subject = 0; subject < subjects->count; subject++) {
        IdList *writers = &actors->writers[subject], kept = {0};
        uint32_t found = subjects->all[subject].kind == SUBJECT_FIELD && writers->count > 1
                             ? name_table_find(&graph->field_names, text_of(subjects->all[subject].name))
                             : NOT_IN_GRAPH;
        for (size_t i = 0; found != NOT_IN_GRAPH && i < writers->count; i++) {
            const Actor *writer = &actors->all[writers->ids[i]];
            const GraphField *field = &graph->fields[found];
            bool is_borrowed = actor_used(writer, USE_READ, subject) &&
                               !actor_used(writer, USE_ASSIGNED, subject) &&
                               !ran_reader(writer, graph, field) && hosts_a_writer(actors, writer, writers) &&
                               !actor_did(writer, graph, DOES_REFLECT) &&
                               !ran_possible_reader(writer, graph, field, changes);
            if (!is_borrowed)
                id_list_push(&kept, writers->ids[i]);
        }
        if (found != NOT_IN_GRAPH) {
            id_list_release(writers);
            *writers = kept;
        }
    }
}
