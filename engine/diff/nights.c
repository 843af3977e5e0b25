#include "diff/nights.h"

#include "base/hash.h"
#include "model/former_names.h"
#include "model/run_order.h"
#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

void nights_init(Nights *nights) {
    *nights = (Nights){0};
    call_tree_init(&nights->tree);
}

void nights_release(Nights *nights) {
    for (uint32_t i = 0; i < nights->count; i++)
        recording_release(&nights->recordings[i]);
    for (uint32_t i = 0; nights->bodies && i < nights->count; i++)
        method_bodies_release(&nights->bodies[i]);
    free(nights->bodies);
    free(nights->recordings);
    free(nights->codes);
    nights->new_input.recording = (Recording){0};
    input_release(&nights->new_input);
    call_tree_release(&nights->tree);
    *nights = (Nights){0};
}

static uint64_t hash_if_new(NameTable *seen, Text part) {
    uint32_t known = seen->count;
    return name_table_add(seen, part) == known ? hash_text(part, 0) : 0;
}

/* A new JDK or library is new code: what it changes is no instability. Other directories on the class path
 * are left out, since runs often write into them. */
static uint64_t code_with_dependencies(const Recording *recording) {
    if (recording->code_digest == 0)
        return 0;
    uint64_t code = recording->code_digest;
    NameTable seen = {0};
    for (const Jvm *jvm = recording->jvms; jvm < recording->jvms + recording->jvm_count; jvm++) {
        code += hash_if_new(&seen, text_of(jvm_property(jvm, "java.version")));
        for (const Location *at = jvm->locations; at < jvm->locations + jvm->location_count; at++)
            if (at->kind == LOCATION_DEPENDENCY && text_ends_with(text_of(at->path), ".jar"))
                code += hash_if_new(&seen, (Text){(const char *)&at->digest, sizeof at->digest});
    }
    name_table_release(&seen);
    return code;
}

void nights_add(Nights *nights, Recording recording) {
    nights->recordings = reallocate(nights->recordings, nights->count + 1, sizeof(Recording));
    nights->codes = reallocate(nights->codes, nights->count + 1, sizeof(uint64_t));
    nights->codes[nights->count] = code_with_dependencies(&recording);
    nights->recordings[nights->count++] = recording;
}

void nights_replace(Nights *nights, uint32_t first, uint32_t end, Recording recording) {
    uint32_t count = nights->count;
    for (uint32_t night = first; night < end; night++)
        recording_release(&nights->recordings[night]);
    nights->recordings[first] = recording;
    nights->codes[first] = code_with_dependencies(&recording);
    nights->count = first + 1;
    for (uint32_t night = end; night < count; night++) {
        nights->codes[nights->count] = nights->codes[night];
        nights->recordings[nights->count++] = nights->recordings[night];
    }
}

static uint32_t node_of_word(CallTree *tree, const char *word) {
    MethodRecord record = {.class_name = text_of(word), .name = text_of(""), .descriptor = text_of("")};
    uint32_t method = call_tree_add_method(tree, &record);
    free(tree->methods[method].frame);
    tree->methods[method].frame = copy_string(word);
    return path_table_child(&tree->contexts, ROOT_NODE, method);
}

static void add_row(ScopeList *tests, const SuiteTest *row, const uint32_t *node_of_requirement) {
    IdList nodes = {0};
    for (uint32_t i = 0; i < row->covers.count; i++)
        id_list_push(&nodes, node_of_requirement[row->covers.ids[i]]);
    Scope *scope = &tests->scopes[tests->count++];
    *scope =
        (Scope){.name = name_table_name(&tests->names, name_table_add(&tests->names, text_of(row->name))),
                .parent = NO_SCOPE,
                .executions = NEW_ARRAY(Execution, 1),
                .execution_count = 1};
    scope->executions[0] = (Execution){
        .cost_ns = row->cost_ns, .outcome = OUTCOME_PASSED, .used[USE_NODES] = id_list_take_set(&nodes)};
    scope_summarize(scope);
    id_list_release(&nodes);
}

void nights_add_matrix(Nights *nights, Input matrix) {
    const Suite *suite = &matrix.suite;
    uint32_t *node_of_requirement = NEW_ARRAY(uint32_t, suite->requirement_count);
    for (uint32_t i = 0; i < suite->requirement_count; i++)
        node_of_requirement[i] = node_of_word(&nights->tree, name_table_name(&matrix.words, i));
    Recording recording = {.label = copy_string(matrix.label),
                           .tree = &nights->tree,
                           .tests.scopes = NEW_ARRAY(Scope, suite->test_count)};
    for (uint32_t i = 0; i < suite->test_count; i++)
        add_row(&recording.tests, &suite->tests[i], node_of_requirement);
    free(node_of_requirement);
    nights->are_matrices = true;
    input_release(&nights->new_input);
    nights->new_input = matrix;
    nights_add(nights, recording);
}

static bool has_new_order(const Nights *nights, uint32_t night) {
    return recording_is_reversed(&nights->recordings[night]) == recording_is_reversed(nights_new(nights));
}

bool nights_differ_in_order(const Nights *nights) {
    for (uint32_t night = 0; night + 1 < nights->count; night++)
        if (has_new_order(nights, night))
            return false;
    return nights->count > 1;
}

static void drop_other_order(Nights *nights) {
    uint32_t kept = 0;
    for (uint32_t night = 0; night < nights->count; night++) {
        if (has_new_order(nights, night)) {
            nights->codes[kept] = nights->codes[night];
            nights->recordings[kept++] = nights->recordings[night];
        } else {
            recording_release(&nights->recordings[night]);
        }
    }
    nights->count = kept;
}

void nights_seal(Nights *nights) {
    if (!nights_differ_in_order(nights))
        drop_other_order(nights);
    for (uint32_t night = 0; night + 1 < nights->count; night++)
        recording_adopt_names(&nights->recordings[night], nights_new(nights));
    nights->bodies = NEW_ARRAY(MethodBodies, nights->count);
    for (uint32_t night = 0; night < nights->count; night++)
        nights->bodies[night] = method_bodies_of(&nights->recordings[night]);
}

Input *nights_new_input(Nights *nights, Criterion criterion) {
    Input *input = &nights->new_input;
    if (!nights->are_matrices) {
        input->recording = *nights_new(nights);
        free(input->label);
        input->label = copy_string(input->recording.label);
        input_apply_criterion(input, criterion);
    }
    return input;
}

const Recording *nights_old_with_paths(const Nights *nights) {
    for (uint32_t night = nights->count - 1; night-- > 0;)
        if (!nights->recordings[night].time_only)
            return &nights->recordings[night];
    return NULL;
}

bool nights_same_code(const Nights *nights, uint32_t a, uint32_t b) {
    return a == b || (nights->codes[a] != 0 && nights->codes[a] == nights->codes[b]);
}

bool nights_new_is_under_plan(const Nights *nights) {
    return nights->count > 1 && nights_new(nights)->partial && !nights->recordings[nights->count - 2].partial;
}

const char *nights_frame(const Nights *nights, uint32_t method) {
    return method == NO_METHOD ? NULL : nights->tree.methods[method].frame;
}

const Scope *scope_on_night(const Recording *night, ScopeKey key) {
    return scope_named(key.kind == SCOPE_TEST    ? &night->tests
                       : key.kind == SCOPE_CLASS ? &night->classes
                                                 : &night->once,
                       key.name);
}

const Scope *scope_at(const Recording *night, uint32_t index) {
    assert(index < scope_count(night));
    if (index < night->tests.count)
        return &night->tests.scopes[index];
    index -= night->tests.count;
    return index < night->classes.count ? &night->classes.scopes[index]
                                        : &night->once.scopes[index - night->classes.count];
}

ScopeKey scope_key_at(const Recording *night, uint32_t index) {
    uint32_t tests = night->tests.count;
    ScopeKind kind = index < tests                          ? SCOPE_TEST
                     : index < tests + night->classes.count ? SCOPE_CLASS
                                                            : SCOPE_ONCE;
    return (ScopeKey){scope_at(night, index)->name, kind};
}

IdSet night_nodes(const Recording *night) {
    bool *reached = NEW_ARRAY(bool, night->tree->contexts.count);
    for (uint32_t index = 0; index < scope_count(night); index++) {
        const Scope *scope = scope_at(night, index);
        for (const Execution *run = scope->executions; run < scope->executions + scope->execution_count;
             run++)
            for (uint32_t i = 0; i < run->used[USE_NODES].count; i++)
                reached[run->used[USE_NODES].ids[i]] = true;
    }
    IdList nodes = {0};
    for (uint32_t node = 0; node < night->tree->contexts.count; node++)
        if (reached[node])
            id_list_push(&nodes, node);
    free(reached);
    return (IdSet){nodes.ids, (uint32_t)nodes.count};
}

IdSet scope_methods(const CallTree *tree, const Scope *scope) {
    IdSet methods = scope_all_nodes(scope), test_methods = scope_all_used(scope, USE_METHODS);
    for (uint32_t i = 0; i < methods.count; i++)
        methods.ids[i] = tree->contexts.nodes[methods.ids[i]].method;
    methods.count = ids_sort_unique(methods.ids, methods.count);
    id_set_add_all(&methods, test_methods);
    id_set_release(&test_methods);
    return methods;
}

int64_t night_cost_ns(const Recording *night) {
    int64_t cost = 0;
    for (uint32_t index = 0; index < scope_count(night); index++)
        cost += scope_at(night, index)->cost_ns;
    return cost;
}

void names_add(Names *names, const char *name) {
    RESERVE(names->names, names->capacity, names->count + 1);
    names->names[names->count++] = name;
}
