#include "model/changes.h"

#include "model/call_tree.h"
#include "support/memory.h"

#include <stdlib.h>

unsigned item_differences(const Item *old, const Item *now) {
    return (old->print.declaration != now->print.declaration ? DIFFERENT_DECLARATION : 0U) |
           (old->print.contents != now->print.contents ? DIFFERENT_CONTENTS : 0U);
}

/* `before` is NULL for something new, and `item` is `before` for something removed. */
static void add_change(Changes *changes, ChangeKind kind, const Item *before, const Item *item) {
    Change change = {.kind = kind, .print = item->print, .class_name = item->class_name};
    change.old = before;
    change.now = kind == CHANGE_REMOVED ? NULL : item;
    change.old_flags = before ? before->print.flags : 0;
    const Change *last = changes->count ? &changes->changes[changes->count - 1] : NULL;
    if (last && item->print.kind != PRINT_CLASS && text_equal(last->class_name, item->class_name))
        change.with_class =
            last->with_class || (last->print.kind == PRINT_CLASS && last->kind <= CHANGE_REMOVED);
    RESERVE(changes->changes, changes->capacity, changes->count + 1);
    changes->changes[changes->count++] = change;
}

void changes_find(Changes *changes, const Listing *old, const Listing *now) {
    for (uint32_t i = 0, j = 0; i < old->count || j < now->count;) {
        int order = i == old->count ? 1 : j == now->count ? -1 : item_order(&old->items[i], &now->items[j]);
        unsigned differences = order == 0 ? item_differences(&old->items[i], &now->items[j]) : 0;
        if (order < 0)
            add_change(changes, CHANGE_REMOVED, &old->items[i], &old->items[i]);
        else if (order > 0)
            add_change(changes, CHANGE_ADDED, NULL, &now->items[j]);
        else if (differences)
            add_change(changes, differences & DIFFERENT_DECLARATION ? CHANGE_DECLARATION : CHANGE_CONTENTS,
                       &old->items[i], &now->items[j]);
        i += order <= 0;
        j += order >= 0;
    }
}

void changes_release(Changes *changes) {
    free(changes->changes);
    *changes = (Changes){0};
}

static char *subject_of(const Change *change) {
    Text name = change->print.name;
    switch (change->print.kind) {
    case PRINT_CLASS:
        return format_string("%sclass %.*s", change->kind == CHANGE_CONTENTS ? "the field list of " : "",
                             TEXT_ARGS(name));
    case PRINT_FIELD:
        return format_string("field %.*s.%.*s", TEXT_ARGS(change->class_name), TEXT_ARGS(name));
    case PRINT_METHOD:
        if (text_is(name, "<clinit>"))
            return format_string("the static initializer of %.*s", TEXT_ARGS(change->class_name));
        return frame_name(change->class_name, name, change->print.descriptor);
    case PRINT_BUILD_FILE:
        while (text_starts_with(name, "../"))
            name = (Text){name.chars + strlen("../"), name.length - strlen("../")};
        return format_string("build file %.*s", TEXT_ARGS(name));
    default:
        return format_string("resource %.*s", TEXT_ARGS(name));
    }
}

char *change_describe(const Change *change) {
    static const char *const verbs[] = {"was added", "was removed", "changed", "changed"};
    char *subject = subject_of(change);
    char *description =
        format_string("%s%s %s", change->kind == CHANGE_DECLARATION ? "the declaration of " : "", subject,
                      verbs[change->kind]);
    free(subject);
    return description;
}
