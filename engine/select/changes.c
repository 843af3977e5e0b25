#include "select/changes.h"

#include "model/call_tree.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    Text class_name;
    Fingerprint print;
    Cursor following;
} Item;

typedef struct {
    Item *items;
    size_t count, capacity;
} Items;

static int compare_texts(Text a, Text b) {
    int order = memcmp(a.chars, b.chars, a.length < b.length ? a.length : b.length);
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static int compare_items(const void *left, const void *right) {
    const Item *a = left, *b = right;
    int order = compare_texts(a->class_name, b->class_name);
    order = order ? order : (int)a->print.kind - (int)b->print.kind;
    order = order ? order : compare_texts(a->print.name, b->print.name);
    return order ? order : compare_texts(a->print.descriptor, b->print.descriptor);
}

static Items sorted_items(Cursor prints) {
    Items list = {0};
    Text class_name = text_of("");
    for (Fingerprint print; fingerprints_next(&prints, &print);) {
        if (print.kind == PRINT_STORE)
            continue;
        if (print.kind != PRINT_FIELD && print.kind != PRINT_METHOD)
            class_name = print.kind == PRINT_CLASS ? print.name : text_of("");
        RESERVE(list.items, list.capacity, list.count + 1);
        list.items[list.count++] = (Item){class_name, print, prints};
    }
    if (list.count > 0)
        qsort(list.items, list.count, sizeof *list.items, compare_items);
    return list;
}

/* `before` is NULL for something new, and `item` is `before` for something removed. */
static void add_change(Changes *changes, ChangeKind kind, const Item *before, const Item *item) {
    Change change = {.kind = kind, .print = item->print, .class_name = item->class_name};
    if (before) {
        change.old_flags = before->print.flags;
        change.old_stores = before->following;
    }
    const Change *last = changes->count ? &changes->changes[changes->count - 1] : NULL;
    if (last && item->print.kind != PRINT_CLASS && text_equal(last->class_name, item->class_name))
        change.with_class =
            last->with_class || (last->print.kind == PRINT_CLASS && last->kind <= CHANGE_REMOVED);
    RESERVE(changes->changes, changes->capacity, changes->count + 1);
    changes->changes[changes->count++] = change;
}

void changes_find(Changes *changes, Cursor old_prints, Cursor new_prints) {
    if (text_equal((Text){(const char *)old_prints.at, old_prints.left},
                   (Text){(const char *)new_prints.at, new_prints.left}))
        return;
    Items old = sorted_items(old_prints), now = sorted_items(new_prints);
    for (size_t i = 0, j = 0; i < old.count || j < now.count;) {
        int order = i == old.count ? 1 : j == now.count ? -1 : compare_items(&old.items[i], &now.items[j]);
        if (order < 0)
            add_change(changes, CHANGE_REMOVED, &old.items[i], &old.items[i]);
        else if (order > 0)
            add_change(changes, CHANGE_ADDED, NULL, &now.items[j]);
        else if (old.items[i].print.declaration != now.items[j].print.declaration)
            add_change(changes, CHANGE_DECLARATION, &old.items[i], &now.items[j]);
        else if (old.items[i].print.contents != now.items[j].print.contents)
            add_change(changes, CHANGE_CONTENTS, &old.items[i], &now.items[j]);
        i += order <= 0;
        j += order >= 0;
    }
    free(old.items);
    free(now.items);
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
