#include "diff/causes.h"

#include "diff/stability.h"
#include "os/os.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    const Nights *nights;
    Requirements paths;
    IdSet changed;
    uint32_t *callers; /* by changed method: how many tests and set-ups ran it */
} CauseFinder;

static IdSet changed_methods_run(const CauseFinder *finder, const Scope *scope) {
    IdSet run = scope_methods(&finder->nights->tree, scope),
          changed = id_set_intersection(run, finder->changed);
    id_set_release(&run);
    return changed;
}

static void count_callers(CauseFinder *finder) {
    const Recording *tonight = nights_new(finder->nights);
    for (uint32_t index = 0; index < scope_count(tonight); index++) {
        IdSet methods = changed_methods_run(finder, scope_at(tonight, index));
        for (uint32_t i = 0; i < methods.count; i++)
            finder->callers[methods.ids[i]]++;
        id_set_release(&methods);
    }
}

static int compare_by_callers(const void *left, const void *right, void *context) {
    const uint32_t *callers = context;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return callers[a] != callers[b] ? (callers[a] < callers[b] ? -1 : 1) : (a > b) - (a < b);
}

static void add_scope(CauseFinder *finder, ScopeKey key, Coverage *sum, IdSet *methods) {
    Coverage coverage = coverage_of_scope(finder->nights, &finder->paths, key);
    id_set_add_all(&sum->old_all, coverage.old_all);
    id_set_add_all(&sum->old_firm, coverage.old_firm);
    id_set_add_all(&sum->new_all, coverage.new_all);
    id_set_add_all(&sum->new_firm, coverage.new_firm);
    coverage_release(&coverage);
    IdSet run = changed_methods_run(finder, scope_on_night(nights_new(finder->nights), key));
    id_set_add_all(methods, run);
    id_set_release(&run);
}

static Forks forks_of_coverage(const CauseFinder *finder, const Coverage *coverage) {
    const CallTree *tree = &finder->nights->tree;
    PathChange change = {.lost = id_set_difference(coverage->old_firm, coverage->new_all),
                         .gained = id_set_difference(coverage->new_firm, coverage->old_all),
                         .old_nodes = nodes_above(tree, coverage->old_all),
                         .new_nodes = nodes_above(tree, coverage->new_all),
                         .changed_methods = finder->changed};
    Forks forks = forks_of(tree, change);
    id_set_release(&change.lost);
    id_set_release(&change.gained);
    id_set_release(&change.old_nodes);
    id_set_release(&change.new_nodes);
    return forks;
}

static void explain_slowdown(CauseFinder *finder, Slowdown *slowdown) {
    const Recording *old = nights_old_with_paths(finder->nights), *tonight = nights_new(finder->nights);
    Coverage sum = {0};
    IdSet methods = {0};
    add_scope(finder, slowdown->key, &sum, &methods);
    if (slowdown->key.kind == SCOPE_CLASS) {
        uint32_t class = name_table_find(&tonight->classes.names, text_of(slowdown->key.name));
        for (uint32_t test = 0; test < tonight->tests.count; test++)
            if (tonight->tests.scopes[test].parent == class &&
                scope_on_night(old, scope_key_at(tonight, test)))
                add_scope(finder, scope_key_at(tonight, test), &sum, &methods);
    }
    slowdown->forks = forks_of_coverage(finder, &sum);
    coverage_release(&sum);
    if (methods.count > 0)
        os_sort(methods.ids, methods.count, sizeof *methods.ids, compare_by_callers, finder->callers);
    slowdown->changed_methods = (IdList){methods.ids, methods.count, methods.count};
}

void find_causes(const Nights *nights, IdSet changed_methods, Timing *timing) {
    if (timing->tests.count + timing->classes.count == 0)
        return;
    CauseFinder finder = {.nights = nights,
                          .changed = changed_methods,
                          .callers = NEW_ARRAY(uint32_t, nights->tree.method_count)};
    requirements_init(&finder.paths, &nights->tree, (Criterion){.kind = CRITERION_PATH});
    count_callers(&finder);
    for (size_t i = 0; i < timing->tests.count; i++)
        explain_slowdown(&finder, &timing->tests.items[i]);
    for (size_t i = 0; i < timing->classes.count; i++)
        explain_slowdown(&finder, &timing->classes.items[i]);
    requirements_release(&finder.paths);
    free(finder.callers);
}
