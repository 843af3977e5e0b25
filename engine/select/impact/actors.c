#include "select/impact/actors.h"

#include "model/suite.h"
#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    Actors *actors;
    const Recording *recording;
    ClassGraph *graph;
    IdList scratch;
    bool *seen; /* by the graph's method; all false between actors */
} Builder;

static void add_uses(Builder *builder, Actor *actor, const IdSet used[USE_KIND_COUNT], IdSet jvms) {
    for (int kind = USE_BRANCHES; kind < USE_KIND_COUNT; kind++)
        id_set_add_all(&actor->used[kind], used[kind]);
    id_set_add_all(&actor->jvms, jvms);
    for (uint32_t i = 0; i < jvms.count; i++)
        actor->modules |= builder->actors->modules_of[jvms.ids[i]];
    for (uint32_t i = 0; i < used[USE_METHODS].count; i++)
        id_list_push(&builder->scratch, builder->actors->method_of[used[USE_METHODS].ids[i]]);
}

static void add_unseen(Builder *builder, uint32_t recorded) {
    uint32_t method = builder->actors->method_of[recorded];
    if (!builder->seen[method])
        id_list_push(&builder->scratch, method);
    builder->seen[method] = true;
}

static IdSet methods_of_nodes(Builder *builder, const Actor *actor) {
    const Node *nodes = builder->recording->tree->contexts.nodes;
    for (uint32_t i = 0; i < actor->execution_count; i++) {
        IdSet reached = actor->executions[i].used[USE_NODES];
        for (uint32_t j = 0; j < reached.count; j++)
            add_unseen(builder, nodes[reached.ids[j]].method);
    }
    /* A call may have begun in an earlier scope, as a server's loop does. */
    const KnownBranch *branches = builder->recording->tree->branches.all;
    for (uint32_t i = 0; i < actor->used[USE_BRANCHES].count; i++)
        add_unseen(builder, branches[actor->used[USE_BRANCHES].ids[i]].method);
    IdSet methods = id_list_take_set(&builder->scratch);
    for (uint32_t i = 0; i < methods.count; i++)
        builder->seen[methods.ids[i]] = false;
    return methods;
}

static void add_scope(Builder *builder, ActorKind kind, const Scope *scope) {
    Actors *actors = builder->actors;
    Actor *actor = &actors->all[actors->count++];
    *actor =
        (Actor){.kind = kind,
                .name = scope->name,
                .type = kind <= ACTOR_CLASS ? graph_find_class(builder->graph, class_of_test(scope->name))
                                            : NOT_IN_GRAPH,
                .around = scope->parent == NO_SCOPE ? NO_ACTOR : actors->first[ACTOR_CLASS] + scope->parent,
                .starter = NO_ACTOR,
                .executions = scope->executions,
                .execution_count = scope->execution_count};
    for (uint32_t i = 0; i < scope->execution_count; i++) {
        actor->flags |= scope->executions[i].flags;
        add_uses(builder, actor, scope->executions[i].used, scope->executions[i].jvms);
    }
    if (actor->type != NOT_IN_GRAPH)
        builder->graph->classes[actor->type].ran_tests = true;
    actor->test_code = id_list_take_set(&builder->scratch);
    actor->methods = methods_of_nodes(builder, actor);
    id_set_add_all(&actor->methods, actor->test_code);
}

static void add_initializer(Builder *builder, const Initializer *initializer) {
    uint32_t method = builder->actors->method_of[initializer->method],
             type = builder->graph->methods[method].owner;
    Actor *actor = &builder->actors->all[builder->actors->count++];
    *actor = (Actor){.kind = ACTOR_INITIALIZER,
                     .name = builder->graph->classes[type].name,
                     .flags = initializer->flags,
                     .type = type,
                     .around = NO_ACTOR,
                     .starter = NO_ACTOR};
    add_uses(builder, actor, initializer->used, initializer->jvms);
    id_list_push(&builder->scratch, method);
    actor->methods = id_list_take_set(&builder->scratch);
}

static void list_actors(Builder *builder) {
    const Recording *recording = builder->recording;
    const ScopeList *lists[] = {&recording->tests, &recording->classes, &recording->once};
    for (ActorKind kind = ACTOR_TEST; kind <= ACTOR_ONCE; kind++)
        for (uint32_t i = 0; i < lists[kind]->count; i++)
            add_scope(builder, kind, &lists[kind]->scopes[i]);
    for (uint32_t i = 0; i < recording->initializer_count; i++)
        add_initializer(builder, &recording->initializers[i]);
    for (uint32_t i = 0; i < recording->outside.execution_count; i++)
        add_scope(builder, ACTOR_OUTSIDE,
                  &(Scope){.name = "",
                           .parent = NO_SCOPE,
                           .executions = &recording->outside.executions[i],
                           .execution_count = 1});
}

static void note_starter(Actors *actors, uint32_t starter, IdSet initializers) {
    for (uint32_t i = 0; i < initializers.count; i++) {
        Actor *started = &actors->all[actors->first[ACTOR_INITIALIZER] + initializers.ids[i]];
        if (started->starter == NO_ACTOR ||
            actor_ran_before(actors, &actors->all[starter], &actors->all[started->starter]))
            started->starter = starter;
    }
}

static void index_uses(Actors *actors, const Recording *recording, uint32_t index) {
    const Actor *actor = &actors->all[index];
    if (actor->kind == ACTOR_INITIALIZER)
        note_starter(actors, index,
                     recording->initializers[index - actors->first[ACTOR_INITIALIZER]].initializers);
    for (uint32_t i = 0; i < actor->execution_count; i++)
        note_starter(actors, index, actor->executions[i].initializers);
    for (uint32_t i = 0; i < actor->used[USE_NEEDED].count; i++)
        id_list_push(&actors->users[actor->used[USE_NEEDED].ids[i]], index);
    for (int kind = USE_READ; kind < USE_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < actor->used[kind].count; i++) {
            IdList *users = &(kind == USE_READ ? actors->readers : actors->writers)[actor->used[kind].ids[i]];
            if (users->count == 0 || users->ids[users->count - 1] != index)
                id_list_push(users, index);
        }
    }
}

static Modules *modules_of_jvms(const Recording *recording) {
    Modules *modules = NEW_ARRAY(Modules, recording->jvm_count);
    NameTable names = {0};
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        modules[i] =
            (Modules)1 << name_table_add(&names, text_of(jvm_property(&recording->jvms[i], "module"))) % 64;
    name_table_release(&names);
    return modules;
}

void actors_init(Actors *actors, const Recording *recording, ClassGraph *graph) {
    const CallTree *tree = recording->tree;
    *actors = (Actors){.method_of = NEW_ARRAY(uint32_t, tree->method_count),
                       .readers = NEW_ARRAY(IdList, recording->subjects.count),
                       .writers = NEW_ARRAY(IdList, recording->subjects.count),
                       .sites = NEW_ARRAY(IdList, recording->subjects.count),
                       .users = NEW_ARRAY(IdList, recording->once.count),
                       .modules_of = modules_of_jvms(recording),
                       .subject_count = recording->subjects.count};
    const uint32_t counts[] = {recording->tests.count, recording->classes.count, recording->once.count,
                               recording->initializer_count, recording->outside.execution_count};
    for (int kind = 0; kind < ACTOR_KIND_COUNT; kind++)
        actors->first[kind + 1] = actors->first[kind] + counts[kind];
    actors->all = NEW_ARRAY(Actor, actors->first[ACTOR_KIND_COUNT]);
    for (uint32_t i = 0; i < tree->method_count; i++) {
        const Method *method = &tree->methods[i];
        uint32_t owner = graph_add_class(graph, text_of(method->class_name));
        graph->classes[owner].is_test_code |= method->kind == METHOD_TEST_CODE;
        actors->method_of[i] =
            graph_add_method(graph, owner, text_of(method->name), text_of(method->descriptor));
    }
    Builder builder = {actors, recording, graph, .seen = NEW_ARRAY(bool, graph->method_names.count)};
    list_actors(&builder);
    assert(actors->count == actors->first[ACTOR_KIND_COUNT]);
    for (uint32_t i = 0; i < actors->count; i++)
        index_uses(actors, recording, i);
    for (uint32_t i = 0; i < recording->subjects.site_count; i++)
        id_list_push(&actors->sites[recording->subjects.sites[i].subject], i);
    id_list_release(&builder.scratch);
    free(builder.seen);
}

void actors_release(Actors *actors) {
    for (Actor *actor = actors->all; actor < actors->all + actors->count; actor++) {
        id_set_release(&actor->methods);
        id_set_release(&actor->test_code);
        id_set_release(&actor->jvms);
        for (int kind = 0; kind < USE_KIND_COUNT; kind++)
            id_set_release(&actor->used[kind]);
    }
    for (uint32_t i = 0; i < actors->subject_count; i++) {
        id_list_release(&actors->readers[i]);
        id_list_release(&actors->writers[i]);
        id_list_release(&actors->sites[i]);
    }
    for (uint32_t i = 0; i < actors->first[ACTOR_ONCE + 1] - actors->first[ACTOR_ONCE]; i++)
        id_list_release(&actors->users[i]);
    free(actors->sites);
    free(actors->users);
    free(actors->all);
    free(actors->method_of);
    free(actors->readers);
    free(actors->writers);
    free(actors->modules_of);
    *actors = (Actors){0};
}

bool actor_used(const Actor *actor, UseKind kind, uint32_t id) {
    assert(kind >= USE_BRANCHES);
    return id_set_has(actor->used[kind], id);
}

uint32_t actors_count_soft_writers(const Actors *actors, uint32_t subject) {
    uint32_t count = 0;
    for (size_t i = 0; i < actors->writers[subject].count; i++)
        count += !actor_used(&actors->all[actors->writers[subject].ids[i]], USE_CHANGED, subject);
    return count;
}

bool actor_ran_class(const Actor *actor, const ClassGraph *graph, uint32_t class_index) {
    const IdList *methods = &graph->classes[class_index].methods;
    for (size_t i = 0; i < methods->count; i++)
        if (id_set_has(actor->methods, methods->ids[i]))
            return true;
    return false;
}

bool actor_did(const Actor *actor, const ClassGraph *graph, uint32_t deeds) {
    for (uint32_t i = 0; i < actor->methods.count; i++)
        if (graph->methods[actor->methods.ids[i]].deeds & deeds)
            return true;
    return false;
}

/* In two JVMs, two initializers may each have set off the other. */
const Actor *actor_host(const Actors *actors, const Actor *actor) {
    for (int depth = 0; actor->starter != NO_ACTOR && depth < DEEPEST_SCOPE; depth++)
        actor = &actors->all[actor->starter];
    return actor;
}

bool actor_ran_before(const Actors *actors, const Actor *a, const Actor *b) {
    a = actor_host(actors, a);
    b = actor_host(actors, b);
    if (a->execution_count == 0 || b->execution_count == 0)
        return a->execution_count > b->execution_count;
    const Execution *x = a->executions, *y = b->executions;
    return x->jvm != y->jvm ? x->jvm < y->jvm : x->start_unix_ns < y->start_unix_ns;
}
