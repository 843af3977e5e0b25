#include "model/branches.h"

#include "base/hash.h"
#include "flow/matching.h"
#include "support/memory.h"

#include <stdlib.h>

#define NO_ID UINT32_MAX

void branches_release(Branches *branches) {
    for (uint32_t i = 0; i < branches->version_keys.count; i++) {
        code_blocks_release(&branches->versions[i].blocks);
        free(branches->versions[i].ids);
    }
    free(branches->all);
    free(branches->versions);
    name_table_release(&branches->keys);
    name_table_release(&branches->version_keys);
    id_list_release(&branches->latest_version);
    id_list_release(&branches->branches_seen);
    *branches = (Branches){0};
}

typedef struct {
    Branches *branches;
    uint32_t method;
    KnownBlocks *version;
    NameTable own_keys; /* of this version's branches so far */
} Namer;

/* Equal blocks of one method are told apart by their order. */
static void name_branch(Namer *namer, uint32_t index, uint64_t print, uint32_t exit) {
    Branches *branches = namer->branches;
    const Branch *branch = &namer->version->blocks.branches[index];
    if (namer->version->ids[index] != NO_ID)
        return;
    uint64_t key[] = {(uint64_t)namer->method << 32 | branch->kind, print, exit, 0};
    while (name_table_find(&namer->own_keys, NAME_OF_VALUE(key)) != NAME_NOT_FOUND)
        key[3]++;
    name_table_add(&namer->own_keys, NAME_OF_VALUE(key));
    uint32_t id = namer->version->ids[index] = name_table_add(&branches->keys, NAME_OF_VALUE(key));
    if (id < branches->count)
        return;
    RESERVE(branches->all, branches->capacity, (size_t)id + 1);
    branches->all[branches->count++] =
        (KnownBranch){namer->method, branch->kind, branch->line, branch->target_line,
                      branches->branches_seen.ids[namer->method]++};
}

static void name_branches(Branches *branches, uint32_t method, KnownBlocks *version) {
    const CodeBlocks *blocks = &version->blocks;
    Namer namer = {branches, method, version, {0}};
    version->ids = NEW_ARRAY(uint32_t, blocks->branch_count);
    for (uint32_t i = 0; i < blocks->branch_count; i++)
        version->ids[i] = NO_ID;
    name_branch(&namer, ENTRY_BRANCH, 0, 0);
    for (const CodeBlock *block = blocks->blocks; block < blocks->blocks + blocks->block_count; block++) {
        for (uint32_t i = 0; i < block->exit_count; i++) {
            BlockExit exit = blocks->exits[block->first_exit + i];
            if (blocks->branches[exit.branch].kind == BRANCH_HANDLER)
                name_branch(&namer, exit.branch, blocks->blocks[exit.block].print, 0);
            else
                name_branch(&namer, exit.branch, block->print, i);
        }
    }
    /* A handler may cover no step. */
    for (uint32_t i = 0; i < blocks->branch_count; i++)
        name_branch(&namer, i, 0, i);
    name_table_release(&namer.own_keys);
}

uint32_t branches_add(Branches *branches, uint32_t method, Cursor encoded) {
    uint64_t key = hash_bytes(encoded.at, encoded.left, method);
    uint32_t index = name_table_find(&branches->version_keys, NAME_OF_VALUE(key));
    if (index != NAME_NOT_FOUND)
        return index;
    KnownBlocks version = {0};
    if (!code_blocks_decode(encoded, &version.blocks)) {
        code_blocks_release(&version.blocks);
        return NAME_NOT_FOUND;
    }
    while (branches->latest_version.count <= method) {
        id_list_push(&branches->latest_version, 0);
        id_list_push(&branches->branches_seen, 0);
    }
    name_branches(branches, method, &version);
    index = name_table_add(&branches->version_keys, NAME_OF_VALUE(key));
    version.earlier = branches->latest_version.ids[method];
    branches->latest_version.ids[method] = index + 1;
    RESERVE(branches->versions, branches->version_capacity, (size_t)index + 1);
    branches->versions[index] = version;
    return index;
}

char *branch_label(const KnownBranch *branch) {
    if (branch->kind == BRANCH_ENTRY)
        return format_string("entry");
    if (branch->line == 0)
        return format_string("branch %u", branch->number);
    if (branch->kind == BRANCH_HANDLER)
        return format_string("handler at line %u (branch %u)", branch->line, branch->number);
    return format_string("line %u to %u (branch %u)", branch->line, branch->target_line, branch->number);
}

EditedBranches branches_find_edited(const Branches *branches, uint32_t method, const ClassFile *today,
                                    const Member *member, bool *unmatched) {
    uint32_t next = method < branches->latest_version.count ? branches->latest_version.ids[method] : 0;
    EditedBranches edited = {.whole_method = next == 0};
    IdList found = {0};
    while (next != 0 && !edited.whole_method) {
        const KnownBlocks *version = &branches->versions[next - 1];
        bool *changed = NEW_ARRAY(bool, version->blocks.branch_count);
        edited.whole_method = !blocks_find_changed(&version->blocks, today, member, changed, unmatched);
        edited.entry = version->ids[ENTRY_BRANCH];
        for (uint32_t i = 0; i < version->blocks.branch_count; i++)
            if (changed[i])
                id_list_push(&found, version->ids[i]);
        free(changed);
        next = version->earlier;
    }
    edited.branches = id_list_take_set(&found);
    id_list_release(&found);
    return edited;
}

bool may_reach_edit(const EditedBranches *edited, IdSet taken) {
    bool reached = edited->whole_method || !id_set_has(taken, edited->entry);
    for (uint32_t i = 0; !reached && i < edited->branches.count; i++)
        reached = id_set_has(taken, edited->branches.ids[i]);
    return reached;
}
