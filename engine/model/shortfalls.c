#include "model/shortfalls.h"

#include "support/memory.h"

#include <stdlib.h>

enum {
    UNFINISHED,
    TROUBLE,
    FAILED_CLASS,
    GAP,
    NO_PATHS,
    CUT_SHORT,
    MEMORY_CAP,
    UNKNOWN_THREAD,
    REACHED_GAP,
    AGENT_FAILED,
    UNKNOWN_FLAG
};

static const Shortfalls empty = {{
    [UNFINISHED] = {.key = "unfinished_files", .what = "a file stops early, so later tests are not in it"},
    [TROUBLE] = {.key = "agent_messages", .what = "the agent reported trouble"},
    [FAILED_CLASS] = {.key = "failed_classes",
                      .what = "a class's set-up or tear-down failed, so its tests may not have run"},
    [GAP] = {.key = "not_rewritten", .what = "code could not be rewritten, so calls to it are not seen"},
    [NO_PATHS] = {.key = "no_paths", .what = "only the time was recorded"},
    [CUT_SHORT] = {.key = "cut_short", .what = "the JVM stopped before the end"},
    [MEMORY_CAP] = {.key = "memory_cap",
                    .what = "the agent's memory cap was reached; raise it with --agent memory=1g"},
    [UNKNOWN_THREAD] =
        {.key = "unknown_thread",
         .what = "another thread ran production code during parallel tests; record them one at a time"},
    [REACHED_GAP] = {.key = "reached_gap", .what = "code that was not rewritten may have been reached"},
    [AGENT_FAILED] = {.key = "agent_failed", .what = "the agent failed meanwhile"},
    [UNKNOWN_FLAG] = {.key = "other", .what = "a newer agent marked it as incomplete"},
}};

static int cause_of_incompleteness(const Scope *scope) {
    return !scope->has_paths                     ? NO_PATHS
           : scope->flags & SCOPE_CUT_SHORT      ? CUT_SHORT
           : scope->flags & SCOPE_HIT_MEMORY_CAP ? MEMORY_CAP
           : scope->flags & SCOPE_UNKNOWN_THREAD ? UNKNOWN_THREAD
           : scope->flags & SCOPE_REACHED_GAP    ? REACHED_GAP
           : scope->flags & SCOPE_AGENT_TROUBLE  ? AGENT_FAILED
                                                 : UNKNOWN_FLAG;
}

const char *scope_incompleteness(const Scope *scope) {
    return scope_is_complete(scope) ? NULL : empty.kinds[cause_of_incompleteness(scope)].what;
}

/* Takes over the item. */
static void add(Shortfall *shortfall, char *item) {
    RESERVE(shortfall->items, shortfall->capacity, shortfall->count + 1);
    shortfall->items[shortfall->count++] = item;
}

static void add_incomplete(Shortfalls *shortfalls, const ScopeList *list) {
    for (uint32_t i = 0; i < list->count; i++)
        if (!scope_is_complete(&list->scopes[i]))
            add(&shortfalls->kinds[cause_of_incompleteness(&list->scopes[i])],
                copy_string(list->scopes[i].name));
}

static void add_jvms(Shortfalls *shortfalls, const Recording *recording) {
    NameTable said = {0};
    for (const Jvm *jvm = recording->jvms; jvm < recording->jvms + recording->jvm_count; jvm++) {
        if (!jvm->closed)
            add(&shortfalls->kinds[UNFINISHED],
                format_string("%s: %s", jvm->file,
                              jvm->torn ? "its last record is torn" : "it was never closed"));
        for (uint32_t i = 0; i < jvm->trouble_count; i++)
            if (name_table_add(&said, text_of(jvm->troubles[i])) == shortfalls->kinds[TROUBLE].count)
                add(&shortfalls->kinds[TROUBLE], copy_string(jvm->troubles[i]));
    }
    name_table_release(&said);
    if (recording->stillborn_count > 0)
        add(&shortfalls->kinds[UNFINISHED],
            format_string("%u cut off before any test", recording->stillborn_count));
}

Shortfalls shortfalls_of(const Recording *recording) {
    Shortfalls shortfalls = empty;
    add_jvms(&shortfalls, recording);
    for (uint32_t i = 0; i < recording->classes.count; i++)
        if (recording->classes.scopes[i].outcome == OUTCOME_FAILED)
            add(&shortfalls.kinds[FAILED_CLASS], copy_string(recording->classes.scopes[i].name));
    for (uint32_t i = 0; i < recording->gap_count; i++) {
        const Gap *gap = &recording->gaps[i];
        add(&shortfalls.kinds[GAP],
            format_string("%s%s%s: %s", gap->class_name, *gap->method ? "." : "", gap->method, gap->reason));
    }
    add_incomplete(&shortfalls, &recording->tests);
    add_incomplete(&shortfalls, &recording->classes);
    add_incomplete(&shortfalls, &recording->once);
    return shortfalls;
}

void shortfalls_release(Shortfalls *shortfalls) {
    for (Shortfall *kind = shortfalls->kinds; kind < shortfalls->kinds + SHORTFALL_KINDS; kind++) {
        for (size_t i = 0; i < kind->count; i++)
            free(kind->items[i]);
        free(kind->items);
    }
}
