#include "diff/uncovered.h"

#include "diff/stability.h"
#include "os/os.h"
#include "support/memory.h"

#include <stdlib.h>

/* `rows` is indexed by method throughout; the row of a method that is not uncovered has NO_METHOD. */
static uint32_t mark_uncovered(const Nights *nights, UncoveredMethod *rows) {
    for (uint32_t method = 0; method < nights->tree.method_count; method++)
        rows[method] = (UncoveredMethod){.method = NO_METHOD, .entry = NO_METHOD};
    Requirements requirements;
    requirements_init(&requirements, &nights->tree, (Criterion){.kind = CRITERION_METHOD});
    CoverageChange change = coverage_change(nights, &requirements);
    uint32_t deleted = 0;
    for (uint32_t i = 0; i < change.lost.count; i++) {
        uint32_t method = requirement_at(&requirements, change.lost.ids[i]).method;
        if (method_is_gone(nights_bodies(nights, nights_new(nights)), method))
            deleted++;
        else
            rows[method].method = method;
    }
    coverage_change_release(&change);
    requirements_release(&requirements);
    return deleted;
}

/* A method is an entry if it was ever the first uncovered one on a path. */
static void find_entries(const CallTree *tree, IdSet old_nodes, UncoveredMethod *rows) {
    const Node *nodes = tree->contexts.nodes;
    uint32_t *first_uncovered = NEW_ARRAY(uint32_t, tree->contexts.count);
    for (uint32_t i = 0; i < old_nodes.count; i++) {
        uint32_t node = old_nodes.ids[i], above = first_uncovered[nodes[node].parent];
        UncoveredMethod *row = &rows[nodes[node].method];
        bool uncovered = row->method != NO_METHOD;
        first_uncovered[node] = above ? above : uncovered ? node : ROOT_NODE;
        if (first_uncovered[node] == ROOT_NODE)
            continue;
        uint32_t entry = nodes[first_uncovered[node]].method;
        rows[entry].nodes++;
        if (uncovered && (row->entry == NO_METHOD || (!above && row->entry != row->method))) {
            row->entry = entry;
            row->caller = nodes[nodes[node].parent].method;
        }
    }
    free(first_uncovered);
}

static void find_former_tests(const Recording *old, UncoveredMethod *rows) {
    const Node *nodes = old->tree->contexts.nodes;
    for (uint32_t index = 0; index < scope_count(old); index++) {
        const Scope *scope = scope_at(old, index);
        IdSet reached = scope_all_nodes(scope);
        for (uint32_t i = 0; i < reached.count; i++) {
            Node node = nodes[reached.ids[i]];
            if (!rows[node.method].test && rows[node.method].caller == nodes[node.parent].method)
                rows[node.method].test = scope->name;
        }
        id_set_release(&reached);
    }
}

static int compare_rows(const void *left, const void *right, void *context) {
    const UncoveredMethod *a = left, *b = right, *rows = context;
    const UncoveredMethod *a_entry = &rows[a->entry], *b_entry = &rows[b->entry];
    if (a_entry->below != b_entry->below)
        return a_entry->below > b_entry->below ? -1 : 1;
    if (a_entry->nodes != b_entry->nodes)
        return a_entry->nodes > b_entry->nodes ? -1 : 1;
    if (a->entry != b->entry)
        return a->entry < b->entry ? -1 : 1;
    if ((a->method == a->entry) != (b->method == b->entry))
        return a->method == a->entry ? -1 : 1;
    return (a->method > b->method) - (a->method < b->method);
}

Uncovered uncovered_methods(const Nights *nights, IdSet old_nodes) {
    uint32_t method_count = nights->tree.method_count;
    UncoveredMethod *rows = NEW_ARRAY(UncoveredMethod, method_count);
    Uncovered uncovered = {.deleted_count = mark_uncovered(nights, rows),
                           .methods = NEW_ARRAY(UncoveredMethod, method_count)};
    find_entries(&nights->tree, old_nodes, rows);
    find_former_tests(nights_old_with_paths(nights), rows);
    for (uint32_t method = 0; method < method_count; method++) {
        if (rows[method].entry == method)
            uncovered.entry_count++;
        else if (rows[method].entry != NO_METHOD)
            rows[rows[method].entry].below++;
    }
    for (uint32_t method = 0; method < method_count; method++)
        if (rows[method].entry != NO_METHOD)
            uncovered.methods[uncovered.count++] = rows[method];
    os_sort(uncovered.methods, uncovered.count, sizeof *rows, compare_rows, rows);
    free(rows);
    return uncovered;
}
