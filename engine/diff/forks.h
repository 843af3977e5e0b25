#pragma once

/* Groups lost and gained paths by the method at which they leave the other night's tree. */

#include "model/call_tree.h"

typedef struct {
    uint32_t caller; /* NO_METHOD for the tests themselves */
    uint32_t callee; /* NO_METHOD for paths that end at the caller, where the other night's go on */
    bool lost;       /* or gained */
    uint32_t paths;
    uint32_t example; /* one path's last node */
} Prong;

typedef struct {
    const Prong *branches; /* of one caller: the lost first, and the larger first */
    uint32_t branch_count;
    uint32_t lost, gained;
    uint32_t extended; /* those of the lost paths that ended at the caller, and now go on */
    bool changed;      /* the caller's own code did */
} Fork;

/* First come changed methods that lost a call, then others that did, and then the rest; each by size. */
typedef struct {
    Fork *forks;
    uint32_t count;
    Prong *branches;
} Forks;

typedef struct {
    IdSet lost, gained;         /* the last nodes of paths */
    IdSet old_nodes, new_nodes; /* closed under parents */
    IdSet changed_methods;
} PathChange;

Forks forks_of(const CallTree *tree, PathChange change);
void forks_release(Forks *forks);

/* The nodes on the paths that end at `leaves`, without the root. */
IdSet nodes_above(const CallTree *tree, IdSet leaves);
