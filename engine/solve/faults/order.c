#include "solve/faults/order.h"

#include "solve/best/setups.h"
#include "solve/common/heap.h"
#include "solve/common/returns.h"
#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

/* Nodes are those of the lineup, and one more for its root. */
typedef struct {
    const Lineup *lineup;
    Incidence children;
    Returns returns;
    double *times_ns; /* by node */
    IdList trial;
    uint32_t *order;
    uint32_t count;
} Ordering;

static uint32_t root_of(const Lineup *lineup) {
    return lineup->count + lineup->suite->class_count;
}

/* Classes that are no group get a label of their own, past the root's. */
static Incidence children_by_node(const Lineup *lineup) {
    uint32_t root = root_of(lineup), *labels = NEW_ARRAY(uint32_t, root);
    for (uint32_t node = lineup->count; node < root; node++)
        labels[node] = root + 1;
    for (uint32_t test = 0; test < lineup->count; test++)
        for (uint32_t node = test; node != NONE; node = lineup->parents[node])
            labels[node] = lineup->parents[node] == NONE ? root : lineup->parents[node];
    Incidence children = lists_by_label(labels, root, root + 2);
    free(labels);
    return children;
}

/* A set-up counts for the nodes that hold all of its class's tests, but for no child of its own group. Where
 * the class is no group, its tests share it. */
static double *times_by_node(const Lineup *lineup) {
    const Suite *suite = lineup->suite;
    double *times_ns = NEW_ARRAY(double, root_of(lineup));
    uint32_t *sizes = NEW_ARRAY(uint32_t, suite->class_count);
    for (uint32_t test = 0; test < lineup->count; test++)
        for (uint32_t at = lineup_test(lineup, test)->class_index; at != NO_CLASS;
             at = suite->classes[at].parent)
            sizes[at]++;
    for (uint32_t test = 0; test < lineup->count; test++) {
        double ns = (double)lineup_test(lineup, test)->cost_ns;
        uint32_t at = lineup_test(lineup, test)->class_index;
        for (uint32_t node = test; node != NONE; node = lineup->parents[node]) {
            for (; at != NO_CLASS && lineup->count + at != lineup->parents[node];
                 at = suite->classes[at].parent)
                ns += (double)suite->classes[at].setup_ns / sizes[at];
            times_ns[node] += ns;
        }
    }
    free(sizes);
    return times_ns;
}

static void list_tests(const Ordering *ordering, uint32_t node, IdList *tests) {
    if (node < ordering->lineup->count)
        id_list_push(tests, node);
    FOR_EACH_ID (child, &ordering->children, node)
        list_tests(ordering, *child, tests);
}

static double gain_of(Ordering *ordering, uint32_t node) {
    if (node < ordering->lineup->count)
        return returns_gain(&ordering->returns, node);
    IdList *trial = &ordering->trial;
    trial->count = 0;
    list_tests(ordering, node, trial);
    double gain = 0;
    for (size_t i = 0; i < trial->count; i++)
        gain += returns_take(&ordering->returns, trial->ids[i]);
    for (size_t i = 0; i < trial->count; i++)
        returns_put_back(&ordering->returns, trial->ids[i]);
    return gain;
}

static HeapEntry weigh(Ordering *ordering, uint32_t node) {
    return (HeapEntry){gain_of(ordering, node) / (ordering->times_ns[node] + 1), node};
}

static void place(Ordering *ordering, uint32_t node);

static void place_children(Ordering *ordering, uint32_t group, bool urgent) {
    Heap heap = {0};
    FOR_EACH_ID (child, &ordering->children, group)
        if (ordering->lineup->urgent[*child] == urgent)
            heap_push(&heap, weigh(ordering, *child));
    while (heap.count > 0) {
        HeapEntry fresh = weigh(ordering, heap_pop(&heap).id);
        if (heap.count == 0 || is_near_enough(fresh.key, heap.items[0].key))
            place(ordering, fresh.id);
        else
            heap_push(&heap, fresh);
    }
    free(heap.items);
}

static void place(Ordering *ordering, uint32_t node) {
    const Lineup *lineup = ordering->lineup;
    if (node < lineup->count) {
        returns_take(&ordering->returns, node);
        ordering->order[ordering->count++] = node;
    } else if (node != root_of(lineup) && lineup_is_fixed(lineup, node)) {
        FOR_EACH_ID (child, &ordering->children, node)
            place(ordering, *child);
    } else {
        place_children(ordering, node, true);
        place_children(ordering, node, false);
    }
}

void order_by_returns(const Lineup *lineup, uint32_t *order) {
    Ordering ordering = {.lineup = lineup,
                         .children = children_by_node(lineup),
                         .returns = returns_start(&lineup->table, DIMINISHING),
                         .times_ns = times_by_node(lineup),
                         .order = order};
    place(&ordering, root_of(lineup));
    assert(ordering.count == lineup->count);
    incidence_release(&ordering.children);
    returns_release(&ordering.returns);
    free(ordering.times_ns);
    id_list_release(&ordering.trial);
}
