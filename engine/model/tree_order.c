#include "model/tree_order.h"

#include "os/os.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    const Method *methods;
    const Node *nodes;
} Siblings;

static int compare_siblings(const void *a, const void *b, void *context) {
    const Siblings *siblings = context;
    Node x = siblings->nodes[*(const uint32_t *)a], y = siblings->nodes[*(const uint32_t *)b];
    if (x.parent != y.parent)
        return x.parent < y.parent ? -1 : 1;
    int order = strcmp(siblings->methods[x.method].frame, siblings->methods[y.method].frame);
    return order ? order
                 : strcmp(siblings->methods[x.method].descriptor, siblings->methods[y.method].descriptor);
}

TreeOrder tree_order_of(const CallTree *tree, const PathTable *paths) {
    uint32_t count = paths->count;
    TreeOrder order = {NEW_ARRAY(uint32_t, count), NEW_ARRAY(uint32_t, count), NEW_ARRAY(uint32_t, count)};
    uint32_t *descendants = NEW_ARRAY(uint32_t, count), *by_parent = NEW_ARRAY(uint32_t, count);
    for (uint32_t node = count - 1; node > ROOT_NODE; node--) {
        descendants[paths->nodes[node].parent] += descendants[node] + 1;
        by_parent[node] = node;
    }
    os_sort(by_parent + 1, count - 1, sizeof *by_parent, compare_siblings,
            &(Siblings){tree->methods, paths->nodes});
    /* A parent's id is below its children's, so it has its rank before they need it. */
    for (uint32_t i = 1, next = 1; i < count; i++) {
        uint32_t node = by_parent[i], parent = paths->nodes[node].parent;
        if (parent != paths->nodes[by_parent[i - 1]].parent)
            next = order.rank[parent] + 1;
        order.rank[node] = next;
        order.node_at[next] = node;
        order.depth[node] = order.depth[parent] + 1;
        next += descendants[node] + 1;
    }
    free(descendants);
    free(by_parent);
    return order;
}

void tree_order_release(TreeOrder *order) {
    free(order->rank);
    free(order->node_at);
    free(order->depth);
    *order = (TreeOrder){0};
}

void tree_order_sort(const TreeOrder *order, uint32_t *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = order->rank[nodes[i]];
    ids_sort_unique(nodes, count);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = order->node_at[nodes[i]];
}
