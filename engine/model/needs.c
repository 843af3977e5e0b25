#include "model/needs.h"

#include "support/memory.h"

#include <stdlib.h>

static void mark_all(bool *marks, IdSet ids) {
    for (uint32_t i = 0; i < ids.count; i++)
        marks[ids.ids[i]] = true;
}

/* Recordings of version 1 do not say who set an initializer off, and one that ran outside every class is part
 * of the JVM's start. Neither is charged to tests. */
static bool *find_charged_initializers(const Recording *recording) {
    bool *charged = NEW_ARRAY(bool, recording->initializer_count);
    const ScopeList *lists[] = {&recording->tests, &recording->classes, &recording->once, NULL};
    for (size_t list = 0; lists[list]; list++)
        for (const Scope *scope = lists[list]->scopes; scope < lists[list]->scopes + lists[list]->count;
             scope++)
            for (uint32_t i = 0; i < scope->execution_count; i++)
                mark_all(charged, scope->executions[i].initializers);
    IdList queue = {0};
    for (uint32_t i = 0; i < recording->initializer_count; i++)
        if (charged[i])
            id_list_push(&queue, i);
    for (size_t next = 0; next < queue.count; next++) {
        IdSet inner = recording->initializers[queue.ids[next]].initializers;
        for (uint32_t i = 0; i < inner.count; i++)
            if (!charged[inner.ids[i]])
                id_list_push(&queue, inner.ids[i]);
        mark_all(charged, inner);
    }
    id_list_release(&queue);
    return charged;
}

static uint32_t *initializers_by_method(const Recording *recording) {
    const CallTree *tree = recording->tree;
    bool *charged = find_charged_initializers(recording);
    NameTable classes = {0};
    IdList initializers = {0}; /* by class */
    for (uint32_t i = 0; i < recording->initializer_count; i++) {
        Text class_name = text_of(tree->methods[recording->initializers[i].method].class_name);
        if (charged[i] && name_table_add(&classes, class_name) == initializers.count)
            id_list_push(&initializers, i);
    }
    uint32_t *by_method = NEW_ARRAY(uint32_t, tree->method_count);
    for (uint32_t method = 0; method < tree->method_count; method++) {
        uint32_t class = name_table_find(&classes, text_of(tree->methods[method].class_name));
        by_method[method] = class < initializers.count ? initializers.ids[class] : NO_SCOPE;
    }
    name_table_release(&classes);
    id_list_release(&initializers);
    free(charged);
    return by_method;
}

static void add_work(Needs *needs, IdList *found, uint32_t work) {
    if (!needs->marks[work])
        id_list_push(found, work);
    needs->marks[work] = true;
}

static void add_all_work(Needs *needs, IdList *found, IdSet works, uint32_t first) {
    for (uint32_t i = 0; i < works.count; i++)
        add_work(needs, found, first + works.ids[i]);
}

/* Only the first user of a class sets its initializer off, but whoever runs its code would. */
static void add_initializer_of(Needs *needs, IdList *found, uint32_t method) {
    if (needs->initializer_of[method] != NO_SCOPE)
        add_work(needs, found, needs->recording->once.count + needs->initializer_of[method]);
}

static void add_loadings(Needs *needs, IdList *found, IdSet loadings) {
    for (uint32_t i = 0; i < loadings.count; i++)
        if (needs->priced_jvms[needs->recording->loadings[loadings.ids[i]].jvm])
            add_work(needs, found, needs->first_loading + loadings.ids[i]);
}

static void add_uses(Needs *needs, IdList *found, const IdSet *used, IdSet initializers) {
    const Recording *recording = needs->recording;
    add_all_work(needs, found, initializers, recording->once.count);
    for (uint32_t i = 0; i < used[USE_METHODS].count; i++)
        add_initializer_of(needs, found, used[USE_METHODS].ids[i]);
    for (uint32_t i = 0; i < used[USE_NODES].count; i++)
        add_initializer_of(needs, found, recording->tree->contexts.nodes[used[USE_NODES].ids[i]].method);
}

/* Each run names and divides once-only work in its own way, after whoever came first. So one is asked. */
static const Execution *priced_execution(const Scope *scope) {
    for (uint32_t i = 0; i < scope->execution_count; i++)
        if (!scope->executions[i].time_only)
            return &scope->executions[i];
    return scope->executions;
}

static bool *find_priced_jvms(const Recording *recording) {
    bool *priced = NEW_ARRAY(bool, recording->jvm_count);
    for (uint32_t i = 0; recording->loading_count > 0 && i < recording->tests.count; i++)
        mark_all(priced, priced_execution(&recording->tests.scopes[i])->jvms);
    return priced;
}

/* Probes nearly double the time of cold code. Runs without them cannot price single batches, but they give
 * the sum, if they ran every test. */
static double find_loading_scale(const Recording *recording, const bool *priced_jvms) {
    double priced_ns = 0, unprobed_ns = 0, unprobed_executions = 0;
    for (const Loading *loading = recording->loadings;
         loading < recording->loadings + recording->loading_count; loading++) {
        if (priced_jvms[loading->jvm])
            priced_ns += (double)loading->cost_ns;
        else if (recording->jvms[loading->jvm].time_only)
            unprobed_ns += (double)loading->cost_ns;
    }
    for (uint32_t test = 0; unprobed_ns > 0 && test < recording->tests.count; test++) {
        const Scope *scope = &recording->tests.scopes[test];
        uint32_t count = 0;
        for (uint32_t i = 0; i < scope->execution_count; i++)
            count += scope->executions[i].time_only;
        if (count == 0)
            return 1;
        unprobed_executions += count;
    }
    if (unprobed_executions == 0)
        return 1;
    double per_run_ns = unprobed_ns * recording->tests.count / unprobed_executions;
    return per_run_ns < priced_ns ? per_run_ns / priced_ns : 1;
}

static void add_scope(Needs *needs, IdList *found, const Scope *scope) {
    if (scope->execution_count > 0) {
        add_all_work(needs, found, priced_execution(scope)->used[USE_NEEDED], 0);
        add_loadings(needs, found, priced_execution(scope)->loadings);
    }
    for (uint32_t i = 0; i < scope->execution_count; i++)
        add_uses(needs, found, scope->executions[i].used, scope->executions[i].initializers);
}

static IdSet take_found(Needs *needs, IdList *found) {
    for (size_t i = 0; i < found->count; i++)
        needs->marks[found->ids[i]] = false;
    return id_list_take_set(found);
}

Needs needs_of(const Recording *recording) {
    uint32_t once_count = recording->once.count, first_loading = once_count + recording->initializer_count;
    uint32_t work_count = first_loading + recording->loading_count;
    Needs needs = {.recording = recording,
                   .work_count = work_count,
                   .first_loading = first_loading,
                   .priced_jvms = find_priced_jvms(recording),
                   .initializer_of = initializers_by_method(recording),
                   .of_work = NEW_ARRAY(IdSet, work_count),
                   .of_class = NEW_ARRAY(IdSet, recording->classes.count),
                   .marks = NEW_ARRAY(bool, work_count)};
    needs.loading_scale = find_loading_scale(recording, needs.priced_jvms);
    IdList found = {0};
    for (uint32_t work = 0; work < work_count; work++) {
        if (work < once_count) {
            add_scope(&needs, &found, &recording->once.scopes[work]);
        } else if (work >= first_loading) {
            add_loadings(&needs, &found, recording->loadings[work - first_loading].loadings);
        } else {
            const Initializer *initializer = &recording->initializers[work - once_count];
            add_all_work(&needs, &found, initializer->used[USE_NEEDED], 0);
            add_loadings(&needs, &found, initializer->loadings);
            add_uses(&needs, &found, initializer->used, initializer->initializers);
        }
        needs.of_work[work] = take_found(&needs, &found);
    }
    for (uint32_t i = 0; i < recording->classes.count; i++) {
        add_scope(&needs, &found, &recording->classes.scopes[i]);
        needs.of_class[i] = take_found(&needs, &found);
    }
    id_list_release(&found);
    return needs;
}

void needs_release(Needs *needs) {
    for (uint32_t work = 0; work < needs->work_count; work++)
        id_set_release(&needs->of_work[work]);
    for (uint32_t i = 0; i < needs->recording->classes.count; i++)
        id_set_release(&needs->of_class[i]);
    free(needs->priced_jvms);
    free(needs->initializer_of);
    free(needs->of_work);
    free(needs->of_class);
    free(needs->marks);
}

IdSet needs_of_test(Needs *needs, const Scope *test) {
    IdList found = {0};
    add_scope(needs, &found, test);
    for (const Scope *scope = test; scope->parent != NO_SCOPE; scope = scope_around(needs->recording, scope))
        add_all_work(needs, &found, needs->of_class[scope->parent], 0);
    for (size_t next = 0; next < found.count; next++)
        add_all_work(needs, &found, needs->of_work[found.ids[next]], 0);
    IdSet works = take_found(needs, &found);
    id_list_release(&found);
    return works;
}
