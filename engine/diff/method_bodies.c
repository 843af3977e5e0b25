#include "diff/method_bodies.h"

#include "model/changes.h"
#include "support/memory.h"

#include <stdlib.h>

static void add_listing(MethodBodies *bodies, const Listing *listing) {
    bodies->known |= listing->count > 0;
    for (uint32_t i = 0; i < listing->count; i++) {
        const Item *item = &listing->items[i];
        if (item->print.kind != PRINT_METHOD || (item->print.flags & PRINT_TRANSPARENT) ||
            !item->print.contents)
            continue;
        uint32_t method =
            call_tree_find_method(bodies->tree, item->class_name, item->print.name, item->print.descriptor);
        /* Two modules may have a method of one name, and come in either order. */
        if (method != NO_METHOD &&
            (!bodies->items[method] || item->print.contents > bodies->items[method]->print.contents))
            bodies->items[method] = item;
    }
}

MethodBodies method_bodies_of(const Recording *recording) {
    MethodBodies bodies = {.tree = recording->tree,
                           .items = NEW_ARRAY(const Item *, recording->tree->method_count)};
    for (uint32_t i = 0; i < recording->source_count; i++)
        add_listing(&bodies, &recording->sources[i].listing);
    return bodies;
}

void method_bodies_release(MethodBodies *bodies) {
    free((void *)bodies->items);
    *bodies = (MethodBodies){0};
}

bool method_is_gone(const MethodBodies *bodies, uint32_t method) {
    return bodies->known && !bodies->items[method] && bodies->tree->methods[method].kind != METHOD_C_FUNCTION;
}

static bool is_in_both(const MethodBodies *before, const MethodBodies *now, uint32_t method) {
    return before->items[method] && now->items[method];
}

static bool differs(const MethodBodies *before, const MethodBodies *now, uint32_t method) {
    return item_differences(before->items[method], now->items[method]) & DIFFERENT_CONTENTS;
}

IdSet methods_changed(const MethodBodies *before, const MethodBodies *now) {
    IdList changed = {0};
    for (uint32_t method = 0; method < now->tree->method_count; method++)
        if (is_in_both(before, now, method) && differs(before, now, method))
            id_list_push(&changed, method);
    return (IdSet){changed.ids, (uint32_t)changed.count};
}

bool methods_are_unchanged(const MethodBodies *before, const MethodBodies *now, IdSet methods) {
    for (uint32_t i = 0; i < methods.count; i++)
        if (!is_in_both(before, now, methods.ids[i]) || differs(before, now, methods.ids[i]))
            return false;
    return true;
}
