#include "report/page/tree_data.h"

#include "base/buffer.h"
#include "diff/nights.h"
#include "os/os.h"
#include "support/memory.h"

#include <stdlib.h>
#include <zlib.h>

/* The shared tree with the groups put in after its root. Nodes that the night did not reach have no paths. */
typedef struct {
    NameTable groups;
    Node *nodes;
    uint32_t count;
    uint32_t *paths, *sizes, *places;
} Layout;

/* Where a node of the shared tree is in the layout. */
static uint32_t shifted(const Layout *layout, uint32_t node) {
    return node == ROOT_NODE ? ROOT_NODE : node + layout->groups.count;
}

static uint32_t add_group(Layout *layout, const CallTree *tree, Text name, uint32_t parent) {
    uint32_t known = layout->groups.count, group = name_table_add(&layout->groups, name);
    if (group == known)
        layout->nodes[1 + group] = (Node){parent, tree->method_count + group};
    return 1 + group;
}

/* A matrix's words and C functions, which have no descriptor, stay under the root. */
static uint32_t group_of(Layout *layout, const CallTree *tree, const Method *method) {
    if (!*method->descriptor)
        return ROOT_NODE;
    const char *class = method->class_name, *dot = strrchr(class, '.');
    uint32_t package =
        dot ? add_group(layout, tree, (Text){class, (size_t)(dot - class)}, ROOT_NODE) : ROOT_NODE;
    return add_group(layout, tree, text_of(class), package);
}

static Layout layout_of(const CallTree *tree) {
    const PathTable *contexts = &tree->contexts;
    size_t most = contexts->count + 2 * (size_t)tree->method_count;
    Layout layout = {.nodes = NEW_ARRAY(Node, most),
                     .paths = NEW_ARRAY(uint32_t, most),
                     .sizes = NEW_ARRAY(uint32_t, most),
                     .places = NEW_ARRAY(uint32_t, most)};
    /* The groups come first, since their number decides where the other nodes go. */
    for (uint32_t node = 1; node < contexts->count; node++)
        if (contexts->nodes[node].parent == ROOT_NODE)
            group_of(&layout, tree, &tree->methods[contexts->nodes[node].method]);
    for (uint32_t node = 1; node < contexts->count; node++) {
        Node call = contexts->nodes[node];
        call.parent = call.parent == ROOT_NODE ? group_of(&layout, tree, &tree->methods[call.method])
                                               : shifted(&layout, call.parent);
        layout.nodes[shifted(&layout, node)] = call;
    }
    layout.count = contexts->count + layout.groups.count;
    return layout;
}

static void layout_release(Layout *layout) {
    name_table_release(&layout->groups);
    free(layout->nodes);
    free(layout->paths);
    free(layout->sizes);
    free(layout->places);
}

static void measure_subtrees(Layout *layout, const IdSet *leaves, uint32_t scopes) {
    for (uint32_t scope = 0; scope < scopes; scope++)
        for (uint32_t i = 0; i < leaves[scope].count; i++)
            layout->paths[shifted(layout, leaves[scope].ids[i])] = 1;
    for (uint32_t node = layout->count - 1; node != ROOT_NODE; node--) {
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
static uint32_t *place_nodes(Layout *layout) {
    uint32_t *by_parent = NEW_ARRAY(uint32_t, layout->sizes[ROOT_NODE]), count = 0;
    uint32_t *preorder = NEW_ARRAY(uint32_t, layout->sizes[ROOT_NODE]);
    for (uint32_t node = 1; node < layout->count; node++)
        if (layout->paths[node] > 0)
            by_parent[count++] = node;
    os_sort(by_parent, count, sizeof *by_parent, compare_siblings, layout);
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

static void append_names(Buffer *bytes, const CallTree *tree, const NameTable *groups) {
    buffer_varint(bytes, tree->method_count);
    for (uint32_t method = 0; method < tree->method_count; method++)
        buffer_counted_text(bytes, text_of(tree->methods[method].frame));
    buffer_varint(bytes, groups->count);
    for (uint32_t group = 0; group < groups->count; group++)
        buffer_counted_text(bytes, text_of(name_table_name(groups, group)));
}

static void append_nodes(Buffer *bytes, const Layout *layout, const uint32_t *preorder) {
    buffer_varint(bytes, layout->sizes[ROOT_NODE]);
    for (uint32_t place = 0; place < layout->sizes[ROOT_NODE]; place++) {
        uint32_t node = preorder[place];
        buffer_varint(bytes, layout->nodes[node].method);
        buffer_varint(bytes, layout->sizes[node]);
        buffer_varint(bytes, layout->paths[node]);
    }
}

static void append_and_release_leaves(Buffer *bytes, const Layout *layout, IdSet *leaves) {
    for (uint32_t i = 0; i < leaves->count; i++)
        leaves->ids[i] = layout->places[shifted(layout, leaves->ids[i])];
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
    uint32_t scopes = scope_count(night);
    Requirements requirements;
    requirements_init(&requirements, night->tree, (Criterion){.kind = CRITERION_PATH});
    IdSet *leaves = NEW_ARRAY(IdSet, scopes);
    for (uint32_t scope = 0; scope < scopes; scope++)
        leaves[scope] = requirements_ever(&requirements, scope_at(night, scope));
    requirements_release(&requirements);

    Layout layout = layout_of(night->tree);
    measure_subtrees(&layout, leaves, scopes);
    uint32_t *preorder = place_nodes(&layout);
    Buffer bytes = {0};
    append_names(&bytes, night->tree, &layout.groups);
    append_nodes(&bytes, &layout, preorder);
    for (uint32_t scope = 0; scope < scopes; scope++)
        append_and_release_leaves(&bytes, &layout, &leaves[scope]);
    write_compressed(out, &bytes);

    buffer_release(&bytes);
    free(preorder);
    layout_release(&layout);
    free(leaves);
}
