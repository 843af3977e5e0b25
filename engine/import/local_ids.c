#include "import/local_ids.h"

#include "format/reader.h"

void local_ids_init(LocalIds *ids, CallTree *tree) {
    *ids = (LocalIds){.tree = tree};
    id_list_push(&ids->nodes, ROOT_NODE);
}

void local_ids_release(LocalIds *ids) {
    id_map_release(&ids->methods);
    id_map_release(&ids->branches);
    id_list_release(&ids->nodes);
    id_list_release(&ids->gathered);
    id_list_release(&ids->last_gathered_in);
}

bool local_ids_define_method(LocalIds *ids, const MethodRecord *method, Error *error) {
    return id_map_add(&ids->methods, method->id, call_tree_add_method(ids->tree, method)) ||
           error_set(error, "method %u is defined twice", method->id);
}

bool local_ids_method(const LocalIds *ids, uint32_t local, uint32_t *method, Error *error) {
    *method = id_map_find(&ids->methods, local);
    return *method != ID_NOT_FOUND || error_set(error, "method %u is not defined", local);
}

bool local_ids_define_nodes(LocalIds *ids, NodesRecord nodes, Error *error) {
    if (nodes.first_id != ids->nodes.count)
        return error_set(error, "node %u stands where node %zu should", nodes.first_id, ids->nodes.count);
    uint32_t id, parent, local, method;
    while (packed_next_node(&nodes.nodes, &id, &parent, &local)) {
        if (!local_ids_method(ids, local, &method, error))
            return false;
        id_list_push(&ids->nodes, path_table_child(&ids->tree->contexts, ids->nodes.ids[parent], method));
    }
    return true;
}

bool local_ids_define_branches(LocalIds *ids, Cursor payload, Error *error) {
    BlocksRecord record;
    uint32_t method;
    if (!read_blocks(payload, &record))
        return error_set(error, "a method's blocks are malformed");
    if (!local_ids_method(ids, record.method, &method, error))
        return false;
    uint32_t index = branches_add(&ids->tree->branches, method, record.encoded);
    if (index == NAME_NOT_FOUND)
        return error_set(error, "the blocks of method %u are malformed", record.method);
    const KnownBlocks *version = &ids->tree->branches.versions[index];
    for (uint32_t i = 0, local = record.first_id; i < version->blocks.branch_count; i++, local++)
        if (!id_map_add(&ids->branches, local, version->ids[i]))
            return error_set(error, "branch %u is defined twice", local);
    return true;
}

/* Most rows of a parameterized test add nothing, and then the set is not copied. */
void local_ids_add_gathered(LocalIds *ids, IdSet *set) {
    if (set->count == 0) {
        *set = id_list_take_set(&ids->gathered);
        return;
    }
    IdSet gathered = {ids->gathered.ids, ids_sort_unique(ids->gathered.ids, ids->gathered.count)};
    ids->gathered.count = 0;
    uint32_t known = 0;
    while (known < gathered.count && id_set_has(*set, gathered.ids[known]))
        known++;
    if (known < gathered.count)
        id_set_add_all(set, gathered);
}

bool local_ids_add_methods(LocalIds *ids, PackedList list, IdSet *set, Error *error) {
    uint32_t local, method;
    while (packed_next_id(&list, &local)) {
        if (!local_ids_method(ids, local, &method, error))
            return false;
        id_list_push(&ids->gathered, method);
    }
    local_ids_add_gathered(ids, set);
    return true;
}

bool local_ids_add_nodes(LocalIds *ids, PackedList list, IdSet *set, Error *error) {
    const PathTable *contexts = &ids->tree->contexts;
    while (ids->last_gathered_in.count < contexts->count)
        id_list_push(&ids->last_gathered_in, 0);
    uint32_t *last_set = ids->last_gathered_in.ids;
    last_set[ROOT_NODE] = ++ids->set_count;
    uint32_t local;
    while (packed_next_id(&list, &local)) {
        if (local >= ids->nodes.count)
            return error_set(error, "node %u is not defined", local);
        /* Everything downstream relies on closure under parents, so it is made sure of here. */
        for (uint32_t node = ids->nodes.ids[local]; last_set[node] != ids->set_count;
             node = contexts->nodes[node].parent) {
            last_set[node] = ids->set_count;
            id_list_push(&ids->gathered, node);
        }
    }
    local_ids_add_gathered(ids, set);
    return true;
}

bool local_ids_add_branches(LocalIds *ids, PackedList list, IdSet *set, Error *error) {
    for (uint32_t local; packed_next_id(&list, &local);) {
        uint32_t branch = id_map_find(&ids->branches, local);
        if (branch == ID_NOT_FOUND)
            return error_set(error, "branch %u is not defined", local);
        id_list_push(&ids->gathered, branch);
    }
    local_ids_add_gathered(ids, set);
    return true;
}

bool local_ids_add_back_edges(LocalIds *ids, PackedList list, IdSet *set, Error *error) {
    PathTable *edges = &ids->tree->back_edges;
    uint32_t caller, callee;
    while (packed_next_edge(&list, &caller, &callee)) {
        if (!local_ids_method(ids, caller, &caller, error) || !local_ids_method(ids, callee, &callee, error))
            return false;
        id_list_push(&ids->gathered,
                     path_table_child(edges, path_table_child(edges, ROOT_NODE, caller), callee));
    }
    local_ids_add_gathered(ids, set);
    return true;
}
