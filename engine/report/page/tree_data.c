#include "report/page/tree_data.h"

#include "base/buffer.h"
#include "report/diff/nights.h"
#include "support/memory.h"

#include <stdlib.h>
#include <zlib.h>

/* By node of the shared tree. Nodes that the night did not reach have no paths. */
typedef struct {
    const Node *nodes;
    uint32_t *paths, *sizes, *places;
} Layout;

static void measure_subtrees(Layout *layout, uint32_t node_count, const IdSet *leaves, uint32_t scopes) {
    for (uint32_t scope = 0; scope < scopes; scope++)
        for (uint32_t i = 0; i < leaves[scope].count; i++)
            layout->paths[leaves[scope].ids[i]] = 1;
    for (uint32_t node = node_count - 1; node != ROOT_NODE; node--) {
        if (layout->paths[node] == 0)
            continue;
        layout->paths[layout->nodes[node].parent] += layout->paths[node];
        layout->sizes[layout->nodes[node].parent] += ++layout->sizes[node];
    }
    layout->sizes[ROOT_NODE]++;
}

static int compare_siblings(const void *left, const void *right, void *context) {
    const Layout *layout = context;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    if (layout->nodes[a].parent != layout->nodes[b].parent)
        return layout->nodes[a].parent < layout->nodes[b].parent ? -1 : 1;
    if (layout->paths[a] != layout->paths[b])
        return layout->paths[a] > layout->paths[b] ? -1 : 1;
    return (a > b) - (a < b);
}

/* A parent's id is below its children's, so in the order of their parents every node follows its own.
 * Returns the nodes in preorder. */
static uint32_t *place_nodes(Layout *layout, uint32_t node_count) {
    uint32_t *by_parent = NEW_ARRAY(uint32_t, layout->sizes[ROOT_NODE]), count = 0;
    uint32_t *preorder = NEW_ARRAY(uint32_t, layout->sizes[ROOT_NODE]);
    for (uint32_t node = 1; node < node_count; node++)
        if (layout->paths[node] > 0)
            by_parent[count++] = node;
    qsort_r(by_parent, count, sizeof *by_parent, compare_siblings, layout);
    for (uint32_t i = 0, place = 0; i < count; i++) {
        uint32_t node = by_parent[i], parent = layout->nodes[node].parent;
        if (i == 0 || parent != layout->nodes[by_parent[i - 1]].parent)
            place = layout->places[parent] + 1;
        layout->places[node] = place;
        preorder[place] = node;
        place += layout->sizes[node];
    }
    free(by_parent);
    return preorder;
}

static void append_nodes(Buffer *bytes, const Layout *layout, const uint32_t *preorder) {
    buffer_varint(bytes, layout->sizes[ROOT_NODE]);
    for (uint32_t place = 0; place < layout->sizes[ROOT_NODE]; place++) {
        uint32_t node = preorder[place];
        buffer_varint(bytes, node == ROOT_NODE ? 0 : layout->nodes[node].method);
        buffer_varint(bytes, layout->sizes[node]);
        buffer_varint(bytes, layout->paths[node]);
    }
}

static void append_and_release_leaves(Buffer *bytes, const Layout *layout, IdSet *leaves) {
    for (uint32_t i = 0; i < leaves->count; i++)
        leaves->ids[i] = layout->places[leaves->ids[i]];
    buffer_varint(bytes, ids_sort_unique(leaves->ids, leaves->count));
    for (uint32_t i = 0; i < leaves->count; i++)
        buffer_varint(bytes, leaves->ids[i] - (i > 0 ? leaves->ids[i - 1] : 0));
    id_set_release(leaves);
}

static void write_base64(FILE *out, const uint8_t *bytes, size_t length) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < length ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= length ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
}

static void write_compressed(FILE *out, const Buffer *bytes) {
    uLongf length = compressBound(bytes->length);
    uint8_t *packed = NEW_ARRAY(uint8_t, length);
    if (bytes->failed || compress(packed, &length, bytes->bytes, bytes->length) != Z_OK)
        out_of_memory();
    write_base64(out, packed, length);
    free(packed);
}

void tree_data_write(FILE *out, const Recording *night) {
    uint32_t node_count = night->tree->contexts.count, scopes = scope_count(night);
    Requirements requirements;
    requirements_init(&requirements, night->tree, (Criterion){.kind = CRITERION_PATH});
    IdSet *leaves = NEW_ARRAY(IdSet, scopes);
    for (uint32_t scope = 0; scope < scopes; scope++)
        leaves[scope] = requirements_ever(&requirements, scope_at(night, scope));
    requirements_release(&requirements);

    Layout layout = {night->tree->contexts.nodes, NEW_ARRAY(uint32_t, node_count),
                     NEW_ARRAY(uint32_t, node_count), NEW_ARRAY(uint32_t, node_count)};
    measure_subtrees(&layout, node_count, leaves, scopes);
    uint32_t *preorder = place_nodes(&layout, node_count);
    Buffer bytes = {0};
    append_nodes(&bytes, &layout, preorder);
    for (uint32_t scope = 0; scope < scopes; scope++)
        append_and_release_leaves(&bytes, &layout, &leaves[scope]);
    write_compressed(out, &bytes);

    buffer_release(&bytes);
    free(preorder);
    free(layout.paths);
    free(layout.sizes);
    free(layout.places);
    free(leaves);
}
