#include "select/guesses/guesses.h"
#include "support/memory.h"

#include <ctype.h>

/* The methods that could reach the class from its literal or name, or from that of a class that leads to it.
 */
static void mark_reflection(Impact *impact, uint32_t class_index, uint32_t cause) {
    IdList holders = graph_holders(impact->graph, class_index);
    for (size_t i = 0; i < holders.count; i++)
        impact_mark_methods(impact, &impact->graph->classes[holders.ids[i]].reflected_by, cause);
    id_list_release(&holders);
}

void guess_users_of_class(Impact *impact, uint32_t class_index, uint32_t cause) {
    const ClassGraph *graph = impact->graph;
    impact_mark_class(impact, class_index, cause);
    mark_reflection(impact, class_index, cause);
    const IdList *annotated = &graph->classes[class_index].annotated_with;
    for (size_t i = 0; i < annotated->count; i++)
        if (impact->class_causes[annotated->ids[i]] == NO_CAUSE ||
            !(graph->classes[annotated->ids[i]].flags & ACC_ANNOTATION))
            impact_mark_class(impact, annotated->ids[i], cause);
}

static bool is_property_accessor(Text name) {
    size_t prefix = text_starts_with(name, "is")                                     ? 2
                    : text_starts_with(name, "get") || text_starts_with(name, "set") ? 3
                                                                                     : 0;
    return prefix > 0 && name.length > prefix && !islower((unsigned char)name.chars[prefix]);
}

/* Whether the JVM, the JDK or a framework may call the method with no call in the project's code. */
static bool is_called_by_convention(Text name, uint32_t flags) {
    static const char *const names[] = {
        "<clinit>",         "clone",    "equals",  "finalize",    "hashCode",     "readObject", "readResolve",
        "readObjectNoData", "toString", "valueOf", "writeObject", "writeReplace", "suite"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (text_is(name, names[i]))
            return true;
    return (flags & (PRINT_ANNOTATED | ACC_ABSTRACT | ACC_BRIDGE | ACC_NATIVE)) ||
           ((flags & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC && is_property_accessor(name));
}

/* A framework that searches the class path acts on a class that no test's code leads to. */
static bool may_be_found_by_scanning(const ClassGraph *graph, const Change *change, uint32_t owner) {
    const GraphClass *type = &graph->classes[owner];
    uint32_t flags = change->print.flags | change->old_flags;
    bool found;
    if (change->print.kind == PRINT_CLASS)
        found = (flags & PRINT_MANAGED) ||
                (change->kind == CHANGE_ADDED && (flags & PRINT_ANNOTATED) && !type->among_tests);
    else
        found =
            (type->flags & PRINT_MANAGED) && (change->print.kind == PRINT_FIELD || (flags & PRINT_ANNOTATED));
    return found && !graph_has_tests(graph, owner);
}

void guess_at_declaration(Impact *impact, const Change *change, uint32_t cause) {
    bool is_method = change->print.kind == PRINT_METHOD;
    if (is_method && change->kind == CHANGE_CONTENTS)
        return;
    uint32_t owner = change_class(impact, change), flags = change->print.flags | change->old_flags;
    uint32_t steady_flags =
        change->kind == CHANGE_DECLARATION ? change->print.flags & change->old_flags : flags;
    if (may_be_found_by_scanning(impact->graph, change, owner))
        impact_run_jvms_with_class(impact, owner,
                                   format_string("%s, and a framework may find that class by its annotations",
                                                 impact->causes[cause].change));
    if (is_method && (steady_flags & PRINT_TEST) && impact->graph->classes[owner].among_tests)
        return;
    if (!is_method || is_called_by_convention(change->print.name, flags))
        guess_users_of_class(impact, owner, cause_using_class(impact, cause, owner));
    else if (!(flags & ACC_SYNTHETIC))
        mark_reflection(impact, owner, cause_using_class(impact, cause, owner));
}
