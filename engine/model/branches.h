#pragma once

/* The branches of any number of JVMs. A branch keeps its id across versions of its method for as long as
 * the block that it leaves stays the same. */

#include "classfile/classfile.h"
#include "format/blocks.h"
#include "support/id_set.h"
#include "support/name_table.h"

/* Only a method that has other branches has a BRANCH_ENTRY, which says that a call began in the scope. */
typedef struct {
    uint32_t method;
    BranchKind kind;
    uint32_t line, target_line; /* where it was first seen; 0 if unknown */
    uint32_t number;            /* among its method's branches, which tells apart those on one line */
} KnownBranch;

/* One version of a method. */
typedef struct {
    CodeBlocks blocks;
    uint32_t *ids;    /* by the branch's index in `blocks` */
    uint32_t earlier; /* 1 + the index of another version of the method, or 0 */
} KnownBlocks;

/* Starts zeroed. */
typedef struct {
    KnownBranch *all;
    uint32_t count;
    KnownBlocks *versions;
    size_t capacity, version_capacity;
    NameTable keys, version_keys;
    IdList latest_version, branches_seen; /* by method; the first as `earlier` is */
} Branches;

void branches_release(Branches *branches);

/* Gives the index of the version, which it adds if it is new, or NAME_NOT_FOUND if it is malformed. */
uint32_t branches_add(Branches *branches, uint32_t method, Cursor encoded);

/* Such as "line 12 to 14 (branch 3)"; the caller frees it. */
char *branch_label(const KnownBranch *branch);

/* The ways to what has changed in a method. */
typedef struct {
    bool whole_method;
    uint32_t entry;
    IdSet branches; /* the holder releases them */
} EditedBranches;

/* Compares every recorded version of the method with today's. The class's lambdas must be labelled.
 * `unmatched` is as in blocks_find_changed, and means nothing if the whole method is edited. */
EditedBranches branches_find_edited(const Branches *branches, uint32_t method, const ClassFile *today,
                                    const Member *member, bool *unmatched);

/* For a scope that ran the method, or took a branch of it, and that took these branches in all. One without
 * the entry had no probes there, or ran the rest of a call that began before it. */
bool may_reach_edit(const EditedBranches *edited, IdSet taken);
