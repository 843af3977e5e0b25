#include "solve/best/branch.h"

#include "solve/best/components.h"
#include "solve/best/presolve.h"
#include "solve/best/shallow.h"
#include "support/memory.h"

#include <stdlib.h>

enum { NODE_ITERATIONS = 60, NODE_OVERHEAD = 3000, DEEPEST = 2000, MOST_ENTRIES = 8000000 };

/* The depth bounds the stack, and the entries of the nodes above bound the memory. */
typedef struct {
    Effort *effort;
    uint32_t depth;
    int64_t entries_allowed;
    bool gave_up;
} Search;

/* What is left of a matrix after some decisions. */
typedef struct {
    Presolved rest;
    Dual dual; /* of the kernel */
} Node;

static void search_below(Search *search, const Matrix *matrix, const Decision *decisions,
                         const double *prices, Cover *best);

static void node_release(Node *node) {
    presolved_release(&node->rest);
    dual_release(&node->dual);
}

/* Goes on from a node with more decisions; the result still refers to the matrix above it. */
static void node_narrow(Node *node, const Decision *decisions, Effort *effort) {
    Node next = {.rest = presolve(&node->rest.kernel, decisions, effort)};
    next.dual = dual_start(&next.rest.kernel, node->dual.prices);
    presolved_rebase(&next.rest, &node->rest);
    node_release(node);
    *node = next;
}

static void record(const Node *node, const Cover *kernel_cover, Cover *best) {
    if (kernel_cover->cost >= best->cost - node->rest.taken.cost)
        return;
    cover_assign(best, &node->rest.taken, NULL);
    cover_extend(best, kernel_cover, node->rest.kernel.column_origins);
    best->cost += kernel_cover->cost;
}

/* Each component may cost what the limit leaves after the others' optima, or their bounds. */
static void search_components(Search *search, const Node *node, const Components *components, Cover *best) {
    Matrix *parts = NEW_ARRAY(Matrix, components->count);
    int64_t *bounds = NEW_ARRAY(int64_t, components->count);
    int64_t slack = best->cost - node->rest.taken.cost;
    for (uint32_t i = 0; i < components->count; i++) {
        parts[i] = components_cut(components, &node->rest.kernel, i);
        matrix_index_rows(&parts[i]);
        Dual dual = dual_start(&parts[i], node->dual.prices);
        dual_ascend(&dual, &parts[i], slack, 0, search->effort);
        bounds[i] = dual_bound(&dual);
        slack -= bounds[i];
        dual_release(&dual);
    }
    Cover whole = {0};
    for (uint32_t i = 0; i < components->count && slack > 0; i++) {
        Dual dual = dual_start(&parts[i], node->dual.prices);
        Cover cover = {.cost = bounds[i] + slack};
        search_below(search, &parts[i], NULL, dual.prices, &cover);
        slack -= cover.cost - bounds[i];
        whole.cost += cover.cost;
        cover_extend(&whole, &cover, parts[i].column_origins);
        cover_release(&cover);
        dual_release(&dual);
    }
    if (slack > 0)
        record(node, &whole, best);
    for (uint32_t i = 0; i < components->count; i++)
        matrix_release(&parts[i]);
    cover_release(&whole);
    free(parts);
    free(bounds);
}

static bool search_if_split(Search *search, const Node *node, Cover *best) {
    Components components = components_find(&node->rest.kernel);
    bool split = components.count > 1;
    search->effort->work += 3 * matrix_entries(&node->rest.kernel);
    if (split)
        search_components(search, node, &components, best);
    components_release(&components);
    return split;
}

/* Returns how many it dropped. */
static uint32_t drop_hopeless_columns(const Matrix *matrix, const Dual *dual, int64_t limit,
                                      Decision *decisions) {
    uint32_t dropped = 0;
    for (uint32_t column = 0; column < matrix->columns.count; column++)
        if (dual_rules_out(dual, column, limit) || matrix_full_cost(matrix, column) >= limit) {
            decisions[column] = DROP;
            dropped++;
        }
    return dropped;
}

/* The column that puts the most cost in doubt, leaning to the likelier ones so that dives end well. */
static uint32_t branching_column(const Node *node, const Decision *decisions) {
    const Matrix *matrix = &node->rest.kernel;
    uint32_t choice = NONE;
    double most = -1;
    for (uint32_t column = 0; column < matrix->columns.count; column++) {
        double usage = node->dual.usage[column];
        double doubt = usage * usage * (1 - usage) * (double)matrix_full_cost(matrix, column);
        if (decisions[column] == UNDECIDED && doubt > most) {
            most = doubt;
            choice = column;
        }
    }
    return choice;
}

/* Searches the covers with one column, then narrows the node to those without it. */
static void branch(Search *search, Node *node, Cover *best) {
    const Matrix *kernel = &node->rest.kernel;
    Cover cover = {.cost = best->cost - node->rest.taken.cost};
    dual_round(&node->dual, kernel, &cover, search->effort);
    Decision *decisions = NEW_ARRAY(Decision, kernel->columns.count);
    /* After many have gone, presolve and a new bound are worth more than a branch. */
    if (drop_hopeless_columns(kernel, &node->dual, cover.cost, decisions) <= kernel->columns.count / 3) {
        uint32_t column = branching_column(node, decisions);
        decisions[column] = TAKE;
        search_below(search, kernel, decisions, node->dual.prices, &cover);
        decisions[column] = DROP;
    }
    record(node, &cover, best);
    cover_release(&cover);
    node_narrow(node, decisions, search->effort);
    free(decisions);
}

static bool search_if_shallow(Search *search, const Node *node, Cover *best) {
    Cover cover = {.cost = best->cost - node->rest.taken.cost};
    bool searched = shallow_search(&node->rest.kernel, &cover, search->effort);
    record(node, &cover, best);
    cover_release(&cover);
    return searched;
}

/* False once the node needs no more search. */
static bool visit(Search *search, Node *node, Cover *best) {
    const Matrix *kernel = &node->rest.kernel;
    int64_t limit = best->cost - node->rest.taken.cost;
    search->effort->work += NODE_OVERHEAD;
    if (!node->rest.feasible || limit <= 0)
        return false;
    if (kernel->rows.count == 0) {
        record(node, &(Cover){0}, best);
        return false;
    }
    if (effort_spent(search->effort) || search->depth > DEEPEST || search->entries_allowed < 0)
        search->gave_up = true;
    if (search->gave_up || search_if_shallow(search, node, best))
        return false;
    dual_ascend(&node->dual, kernel, limit, NODE_ITERATIONS, search->effort);
    if (dual_bound(&node->dual) >= limit || search_if_split(search, node, best))
        return false;
    branch(search, node, best);
    return true;
}

static void search_below(Search *search, const Matrix *matrix, const Decision *decisions,
                         const double *prices, Cover *best) {
    Node node = {.rest = presolve(matrix, decisions, search->effort)};
    node.dual = dual_start(&node.rest.kernel, prices);
    int64_t entries = node.rest.feasible ? (int64_t)matrix_entries(&node.rest.kernel) : 0;
    search->depth++;
    search->entries_allowed -= entries;
    while (visit(search, &node, best))
        continue;
    search->entries_allowed += entries;
    search->depth--;
    node_release(&node);
}

bool branch_and_bound(const Matrix *matrix, const Dual *dual, Cover *best, Effort *effort) {
    if (matrix_entries(matrix) > MOST_ENTRIES)
        return false;
    Search search = {.effort = effort, .entries_allowed = MOST_ENTRIES};
    Decision *decisions = NEW_ARRAY(Decision, matrix->columns.count);
    drop_hopeless_columns(matrix, dual, best->cost, decisions);
    search_below(&search, matrix, decisions, dual->prices, best);
    free(decisions);
    return !search.gave_up;
}
