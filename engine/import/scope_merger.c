#include "import/scope_merger.h"

#include "base/hash.h"
#include "import/same_code.h"
#include "model/suite.h"
#include "os/os.h"
#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

/* Indexes, since the arrays move as they grow. */
typedef struct {
    ScopeKind kind;
    uint32_t scope, execution;
} ExecutionRef;

struct Row {
    ExecutionRef place;
    Outcome last_outcome;
    bool failed, did_not_fail;
};

struct BegunScope {
    uint32_t row;
    uint32_t parent; /* among the begun, or NO_SCOPE */
    uint32_t class;  /* the innermost class that is this scope or holds it, or NO_SCOPE */
    bool repeats;    /* it, or a test inside it, is a retry */
    bool is_new;     /* it, or a test inside it, is a first attempt */
    bool ended;
};

static ScopeList *list_of(Recording *recording, ScopeKind kind) {
    return kind == SCOPE_TEST   ? &recording->tests
           : kind == SCOPE_ONCE ? &recording->once
                                : &recording->classes;
}

static Scope *scope_at(Recording *recording, ExecutionRef place) {
    return place.kind == SCOPE_OUTSIDE ? &recording->outside
                                       : &list_of(recording, place.kind)->scopes[place.scope];
}

static Execution *execution_at(Recording *recording, ExecutionRef place) {
    return &scope_at(recording, place)->executions[place.execution];
}

static uint32_t find_or_add_scope(ScopeList *list, Text name, uint32_t class) {
    uint32_t index = name_table_add(&list->names, name);
    if (index == list->count) {
        RESERVE(list->scopes, list->capacity, (size_t)index + 1);
        list->scopes[list->count++] = (Scope){.name = name_table_name(&list->names, index), .parent = class};
    }
    return index;
}

static uint32_t find_or_add_execution(const Recording *recording, Scope *scope, ScopeKind kind, uint32_t jvm,
                                      int64_t start) {
    bool for_each_jvm = kind == SCOPE_OUTSIDE || kind == SCOPE_ONCE;
    const Jvm *current = &recording->jvms[jvm];
    for (uint32_t i = scope->execution_count; i-- > 0;) {
        const Jvm *earlier = &recording->jvms[scope->executions[i].jvm];
        bool latest = i + 1 == scope->execution_count;
        if (for_each_jvm
                ? earlier == current
                : earlier->time_only == current->time_only &&
                      (earlier->run == current->run || (latest && are_sibling_modules(earlier, current))))
            return i;
    }
    scope->executions = reallocate(scope->executions, (size_t)scope->execution_count + 1, sizeof(Execution));
    scope->executions[scope->execution_count] =
        (Execution){.jvm = jvm,
                    .start_unix_ns = start,
                    .time_only = current->time_only,
                    .flags = jvm_observed(current, "branches") ? 0 : SCOPE_BRANCHES_UNKNOWN};
    return scope->execution_count++;
}

static uint32_t find_or_add_row(ScopeMerger *merger, ExecutionRef place, uint32_t jvm, uint64_t row,
                                bool *seen) {
    const char *module = jvm_property(&merger->recording->jvms[jvm], "module");
    const uint64_t key[] = {(uint64_t)place.scope << 32 | place.execution, row,
                            hash_text(text_of(module), place.kind)};
    uint32_t count = merger->row_keys.count;
    uint32_t index = name_table_add(&merger->row_keys, NAME_OF_VALUE(key));
    *seen = index < count;
    RESERVE(merger->rows, merger->row_capacity, (size_t)index + 1);
    if (!*seen)
        merger->rows[index] = (struct Row){.place = place, .last_outcome = OUTCOME_ABORTED};
    return index;
}

/* A class that is started again only for retries must not pay its set-up again. */
static void tell_enclosing_scopes(ScopeMerger *merger, const struct BegunScope *test) {
    for (uint32_t at = test->parent; at != NO_SCOPE; at = merger->begun[at].parent) {
        bool *known = test->repeats ? &merger->begun[at].repeats : &merger->begun[at].is_new;
        if (*known)
            break;
        *known = true;
    }
}

bool scope_merger_begin(ScopeMerger *merger, uint32_t jvm, const BeginRecord *begin, Error *error) {
    Recording *recording = merger->recording;
    uint32_t parent =
        begin->parent ? name_table_find(&merger->scope_ids, NAME_OF_VALUE(begin->parent)) : NO_SCOPE;
    if (begin->parent && parent == NO_SCOPE)
        return error_set(error, "scope %u has not begun", begin->parent);
    if (name_table_find(&merger->scope_ids, NAME_OF_VALUE(begin->scope)) != NO_SCOPE)
        return error_set(error, "scope %u begins twice", begin->scope);
    if ((begin->kind == SCOPE_TEST && begin->name.length == 0) ||
        memchr(begin->name.chars, 0, begin->name.length))
        return error_set(error, "scope %u has no proper name", begin->scope);

    struct BegunScope begun = {.parent = parent,
                               .class = parent == NO_SCOPE ? NO_SCOPE : merger->begun[parent].class};
    ExecutionRef place = {.kind = begin->kind};
    if (place.kind != SCOPE_OUTSIDE)
        place.scope = find_or_add_scope(list_of(recording, place.kind), begin->name,
                                        place.kind == SCOPE_ONCE ? NO_SCOPE : begun.class);
    if (begin->former_name.length > 0 && !scope_at(recording, place)->former_name)
        scope_at(recording, place)->former_name = copy_text(begin->former_name);
    if (place.kind == SCOPE_CLASS)
        begun.class = place.scope;
    place.execution =
        find_or_add_execution(recording, scope_at(recording, place), place.kind, jvm, begin->start_unix_ns);
    id_set_add_all(&execution_at(recording, place)->jvms, (IdSet){&jvm, 1});
    bool seen;
    begun.row = find_or_add_row(merger, place, jvm, begin->row, &seen);
    /* Some runners retry every row of a method when one has failed. */
    begun.repeats = seen && execution_at(recording, place)->outcome == OUTCOME_FAILED;
    if (place.kind == SCOPE_TEST)
        tell_enclosing_scopes(merger, &begun);

    uint32_t index = name_table_add(&merger->scope_ids, NAME_OF_VALUE(begin->scope));
    RESERVE(merger->begun, merger->begun_capacity, (size_t)index + 1);
    merger->begun[index] = begun;
    return true;
}

bool scope_merger_end(ScopeMerger *merger, LocalIds *ids, const EndRecord *end, Error *error) {
    uint32_t index = name_table_find(&merger->scope_ids, NAME_OF_VALUE(end->scope));
    if (index == NO_SCOPE || merger->begun[index].ended)
        return error_set(error, "scope %u ends but is not open", end->scope);
    if (end->cost_ns > SUITE_MOST_COST_NS - merger->total_cost_ns)
        return error_set(error, "the times add up to years");
    merger->total_cost_ns += end->cost_ns;
    struct BegunScope *begun = &merger->begun[index];
    begun->ended = true;

    struct Row *row = &merger->rows[begun->row];
    row->last_outcome = end->outcome;
    row->failed |= end->outcome == OUTCOME_FAILED;
    row->did_not_fail |= end->outcome != OUTCOME_FAILED;
    Execution *execution = execution_at(merger->recording, row->place);
    if (end->outcome > execution->outcome)
        execution->outcome = end->outcome;
    execution->flags |= end->flags;
    if (begun->is_new || !begun->repeats) {
        execution->cost_ns += end->cost_ns;
        execution->waited_ns += end->waited_ns < end->cost_ns ? end->waited_ns : end->cost_ns;
    }
    return local_ids_add_nodes(ids, end->nodes, &execution->used[USE_NODES], error) &&
           local_ids_add_back_edges(ids, end->back_edges, &execution->used[USE_BACK_EDGES], error) &&
           local_ids_add_methods(ids, end->test_methods, &execution->used[USE_METHODS], error);
}

static const ExecutionRef *find_begun(const ScopeMerger *merger, uint32_t scope) {
    uint32_t index = name_table_find(&merger->scope_ids, NAME_OF_VALUE(scope));
    return index == NO_SCOPE ? NULL : &merger->rows[merger->begun[index].row].place;
}

Execution *scope_merger_execution(const ScopeMerger *merger, uint32_t scope) {
    const ExecutionRef *place = find_begun(merger, scope);
    return place ? execution_at(merger->recording, *place) : NULL;
}

uint32_t scope_merger_once(const ScopeMerger *merger, uint32_t scope) {
    const ExecutionRef *place = find_begun(merger, scope);
    return place && place->kind == SCOPE_ONCE ? place->scope : NO_SCOPE;
}

void scope_merger_close_file(ScopeMerger *merger) {
    for (uint32_t i = 0; i < merger->scope_ids.count; i++)
        if (!merger->begun[i].ended)
            execution_at(merger->recording, merger->rows[merger->begun[i].row].place)->flags |=
                SCOPE_CUT_SHORT;
    name_table_release(&merger->scope_ids);
}

/* Until now an execution's outcome was the heaviest of all attempts, which showed the retries. */
static void settle_outcomes(ScopeMerger *merger) {
    for (uint32_t i = 0; i < merger->row_keys.count; i++)
        execution_at(merger->recording, merger->rows[i].place)->outcome = OUTCOME_SKIPPED;
    for (uint32_t i = 0; i < merger->row_keys.count; i++) {
        const struct Row *row = &merger->rows[i];
        Execution *execution = execution_at(merger->recording, row->place);
        if (row->last_outcome > execution->outcome)
            execution->outcome = row->last_outcome;
        execution->flaky |= row->failed && row->did_not_fail;
    }
}

static int compare_starts(const void *a, const void *b, void *scopes) {
    uint32_t i = *(const uint32_t *)a, j = *(const uint32_t *)b;
    const Execution *x = ((const Scope *)scopes)[i].executions, *y = ((const Scope *)scopes)[j].executions;
    if (x->jvm != y->jvm)
        return x->jvm < y->jvm ? -1 : 1;
    if (x->start_unix_ns != y->start_unix_ns)
        return x->start_unix_ns < y->start_unix_ns ? -1 : 1;
    return (i > j) - (i < j);
}

static void sort_tests(ScopeList *tests) {
    uint32_t *order = NEW_ARRAY(uint32_t, tests->count);
    for (uint32_t i = 0; i < tests->count; i++)
        order[i] = i;
    os_sort(order, tests->count, sizeof *order, compare_starts, tests->scopes);
    ScopeList sorted = {NEW_ARRAY(Scope, tests->count), tests->count, tests->count, {0}};
    for (uint32_t i = 0; i < tests->count; i++) {
        Scope *test = &sorted.scopes[i];
        *test = tests->scopes[order[i]];
        test->name = name_table_name(&sorted.names, name_table_add(&sorted.names, text_of(test->name)));
    }
    free(order);
    free(tests->scopes);
    name_table_release(&tests->names);
    *tests = sorted;
}

/* The files may nest classes without end. An outer class is always listed before those in it. */
static void bound_nesting(ScopeList *classes) {
    uint32_t *depths = NEW_ARRAY(uint32_t, classes->count);
    for (uint32_t i = 0; i < classes->count; i++) {
        Scope *class = &classes->scopes[i];
        assert(class->parent == NO_SCOPE || class->parent < i);
        if (class->parent != NO_SCOPE && depths[class->parent] + 1 == DEEPEST_SCOPE)
            class->parent = NO_SCOPE;
        depths[i] = class->parent == NO_SCOPE ? 0 : depths[class->parent] + 1;
    }
    free(depths);
}

void scope_merger_finish(ScopeMerger *merger) {
    Recording *recording = merger->recording;
    settle_outcomes(merger);
    bound_nesting(&recording->classes);
    for (uint32_t i = 0; i < recording->tests.count; i++) {
        Scope *test = &recording->tests.scopes[i];
        scope_summarize(test);
        if (test->parent == NO_SCOPE)
            test->parent = name_table_find(&recording->classes.names, class_of_test(test->name));
    }
    for (uint32_t i = 0; i < recording->classes.count; i++)
        scope_summarize(&recording->classes.scopes[i]);
    for (uint32_t i = 0; i < recording->once.count; i++)
        scope_summarize(&recording->once.scopes[i]);
    scope_summarize(&recording->outside);
    sort_tests(&recording->tests);
    name_table_release(&merger->row_keys);
    name_table_release(&merger->scope_ids);
    free(merger->rows);
    free(merger->begun);
}
