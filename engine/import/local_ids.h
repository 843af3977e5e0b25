#pragma once

/* Translates one file's method, node and branch ids into those of the shared tree. */

#include "base/error.h"
#include "model/call_tree.h"
#include "support/id_map.h"

typedef struct {
    CallTree *tree;
    IdMap methods, branches;
    IdList nodes;
    IdList gathered;
    IdList last_gathered_in; /* by the tree's node: the number of the last set that took it */
    uint32_t set_count;
} LocalIds;

void local_ids_init(LocalIds *ids, CallTree *tree);
void local_ids_release(LocalIds *ids);

/* Each fails if the file uses an id that it has not defined, or defines one out of turn. */
bool local_ids_define_method(LocalIds *ids, const MethodRecord *method, Error *error);
bool local_ids_define_nodes(LocalIds *ids, NodesRecord nodes, Error *error);
bool local_ids_define_branches(LocalIds *ids, Cursor payload, Error *error);
bool local_ids_method(const LocalIds *ids, uint32_t local, uint32_t *method, Error *error);

/* These add the translated list to a set. */
bool local_ids_add_methods(LocalIds *ids, PackedList list, IdSet *set, Error *error);
bool local_ids_add_nodes(LocalIds *ids, PackedList list, IdSet *set, Error *error);
bool local_ids_add_branches(LocalIds *ids, PackedList list, IdSet *set, Error *error);
bool local_ids_add_back_edges(LocalIds *ids, PackedList list, IdSet *set, Error *error);

/* Empties `gathered` into a set. */
void local_ids_add_gathered(LocalIds *ids, IdSet *set);
