#include "hotspots/targets.h"

#include "select/rules/state.h"
#include "support/memory.h"

#include <stdlib.h>

static Target *add_target(Targets *targets, TargetKind kind, const char *name, uint32_t id) {
    RESERVE(targets->all, targets->capacity, targets->count + 1);
    targets->all[targets->count] = (Target){.kind = kind, .name = copy_string(name), .id = id};
    return &targets->all[targets->count++];
}

static void count_own(Target *target, const Suite *suite, uint32_t actor) {
    if (actor < suite->test_count) {
        target->own_count++;
        target->own_ns += suite->tests[actor].cost_ns;
    }
}

/* A tree that nights share also has methods that this one never ran. */
static void list_methods(const Impact *impact, Targets *targets) {
    const Actors *actors = impact->actors;
    const CallTree *tree = impact->recording->tree;
    const Method **recorded = NEW_ARRAY(const Method *, impact->graph->method_names.count);
    uint32_t *target_of = NEW_ARRAY(uint32_t, impact->graph->method_names.count); /* plus 1 */
    for (uint32_t i = 0; i < tree->method_count; i++)
        if (tree->methods[i].kind == METHOD_PRODUCTION)
            recorded[actors->method_of[i]] = &tree->methods[i];
    for (uint32_t actor = 0; actor < actors->count; actor++) {
        for (uint32_t i = 0; i < actors->all[actor].methods.count; i++) {
            uint32_t method = actors->all[actor].methods.ids[i];
            if (recorded[method] && !target_of[method]) {
                add_target(targets, TARGET_METHOD, recorded[method]->frame, method);
                target_of[method] = (uint32_t)targets->count;
            }
            if (recorded[method])
                count_own(&targets->all[target_of[method] - 1], impact->suite, actor);
        }
    }
    free((void *)recorded);
    free(target_of);
}

/* `paths` is indexed as the targets are. Takes over `path`. */
static Target *file_at(const Impact *impact, Targets *targets, NameTable *paths, char *path) {
    uint32_t index = name_table_add(paths, text_of(path));
    if (index == targets->count)
        add_target(targets, TARGET_FILE, comparison_short_path(impact->comparison, path), NO_PART);
    free(path);
    return &targets->all[index];
}

static void count_readers(const Impact *impact, Target *file) {
    const IdList *readers = impact->actors->readers;
    IdSet all = {0};
    uint32_t asked = file->resource ? subjects_find(&impact->recording->subjects, SUBJECT_RESOURCE,
                                                    file->resource->print.name)
                                    : NO_SUBJECT;
    for (size_t i = 0; i < file->files.count + (asked != NO_SUBJECT); i++) {
        const IdList *some = &readers[i < file->files.count ? file->files.ids[i] : asked];
        id_set_add_all(&all, (IdSet){some->ids, (uint32_t)some->count});
    }
    for (uint32_t i = 0; i < all.count; i++)
        count_own(file, impact->suite, all.ids[i]);
    id_set_release(&all);
}

/* A class file changes with its source, and is no input of its own. */
static void list_files(const Impact *impact, Targets *targets) {
    const Recording *recording = impact->recording;
    NameTable paths = {0};
    for (uint32_t part = 0; part < recording->source_count; part++) {
        const Listing *listing = &recording->sources[part].listing;
        for (uint32_t i = 0; i < listing->count; i++) {
            const Fingerprint *print = &listing->items[i].print;
            if (print->kind != PRINT_RESOURCE || text_ends_with(print->name, ".class"))
                continue;
            char *path = format_string("%s/%.*s", impact->checkout->parts[part].path, TEXT_ARGS(print->name));
            Target *file = file_at(impact, targets, &paths, path);
            file->id = part;
            file->resource = &listing->items[i];
        }
    }
    for (uint32_t i = 0; i < recording->subjects.count; i++) {
        const Subject *subject = &recording->subjects.all[i];
        if (subject->kind == SUBJECT_FILE && subject->digest != DIGEST_OUTPUT &&
            !text_ends_with(text_of(subject->name), ".class"))
            id_list_push(
                &file_at(impact, targets, &paths, checkout_path_of(impact->checkout, subject->name))->files,
                i);
    }
    for (size_t i = 0; i < targets->count; i++)
        count_readers(impact, &targets->all[i]);
    name_table_release(&paths);
}

static uint32_t count_tests_and_setups(const Actors *actors, const IdList *list) {
    uint32_t count = 0;
    while (count < list->count && list->ids[count] < actors->first[ACTOR_INITIALIZER])
        count++;
    return count;
}

/* What an initializer alone writes shows among the methods, and so does what fills a pool or a cache. */
static void list_state(const Impact *impact, Targets *targets) {
    const Actors *actors = impact->actors;
    for (uint32_t i = 0; i < actors->subject_count; i++) {
        const IdList *readers = &actors->readers[i], *writers = &actors->writers[i];
        uint32_t writer_count = count_tests_and_setups(actors, writers);
        bool is_private = writer_count == 1 && readers->count == 1 && readers->ids[0] == writers->ids[0];
        if (writer_count == 0 || readers->count == 0 || is_private || state_fills_itself(impact, i))
            continue;
        const Subject *subject = &impact->recording->subjects.all[i];
        char *name = format_string("%s%s",
                                   subject->kind == SUBJECT_PROPERTY   ? "property "
                                   : subject->kind == SUBJECT_THREAD   ? "thread "
                                   : subject->kind == SUBJECT_INSTANCE ? "instance of "
                                                                       : "",
                                   subject->name);
        Target *state = add_target(targets, TARGET_STATE, name, i);
        state->writer_count = writer_count;
        for (size_t j = 0; j < readers->count; j++)
            count_own(state, impact->suite, readers->ids[j]);
        free(name);
    }
}

static int compare_most_first(const void *left, const void *right) {
    const Target *a = left, *b = right;
    return a->own_ns != b->own_ns ? (a->own_ns < b->own_ns) - (a->own_ns > b->own_ns)
                                  : strcmp(a->name, b->name);
}

Targets targets_list(const Impact *impact, TargetKind kind) {
    Targets targets = {0};
    if (kind == TARGET_METHOD)
        list_methods(impact, &targets);
    else if (impact->recording->subjects.count > 0)
        (kind == TARGET_FILE ? list_files : list_state)(impact, &targets);
    if (targets.count > 0)
        qsort(targets.all, targets.count, sizeof *targets.all, compare_most_first);
    return targets;
}

void targets_release(Targets *targets) {
    for (size_t i = 0; i < targets->count; i++) {
        free(targets->all[i].name);
        id_list_release(&targets->all[i].files);
    }
    free(targets->all);
    *targets = (Targets){0};
}
