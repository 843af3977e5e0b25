#include "model/branch_keys.h"

#include "os/os.h"

/* Entries have the even keys, and the tree's branches the odd ones. */
static uint32_t key_of_entry(uint32_t method) {
    return 2 * method;
}

static uint32_t key_of_branch(uint32_t branch) {
    return 2 * branch + 1;
}

/* NULL for an entry. */
static const KnownBranch *branch_at(const CallTree *tree, uint32_t key) {
    return key % 2 ? &tree->branches.all[key / 2] : NULL;
}

uint32_t branch_key_count(const CallTree *tree) {
    return 2 * (tree->method_count > tree->branches.count ? tree->method_count : tree->branches.count);
}

static void list_branch(const CallTree *tree, uint32_t id, IdList *list) {
    const KnownBranch *branch = &tree->branches.all[id];
    if (branch->kind != BRANCH_ENTRY && tree->methods[branch->method].kind == METHOD_PRODUCTION)
        id_list_push(list, key_of_branch(id));
}

void branch_keys_list(const CallTree *tree, const Execution *execution, IdList *list) {
    IdSet nodes = execution->used[USE_NODES], branches = execution->used[USE_BRANCHES];
    for (uint32_t i = 0; i < nodes.count; i++)
        id_list_push(list, key_of_entry(tree->contexts.nodes[nodes.ids[i]].method));
    for (uint32_t i = 0; i < branches.count; i++)
        list_branch(tree, branches.ids[i], list);
}

uint32_t branch_key_method(const CallTree *tree, uint32_t key) {
    return key % 2 ? tree->branches.all[key / 2].method : key / 2;
}

char *branch_key_label(const CallTree *tree, uint32_t key) {
    const KnownBranch *branch = branch_at(tree, key);
    return branch_label(branch ? branch : &(KnownBranch){.kind = BRANCH_ENTRY});
}

static int64_t place_in_method(const CallTree *tree, uint32_t key) {
    const KnownBranch *branch = branch_at(tree, key);
    return branch ? (int64_t)branch->number : -1;
}

static int compare_keys(const void *left, const void *right, void *context) {
    const CallTree *tree = context;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    uint32_t a_method = branch_key_method(tree, a), b_method = branch_key_method(tree, b);
    if (a_method != b_method) {
        int order = strcmp(tree->methods[a_method].frame, tree->methods[b_method].frame);
        return order ? order : (a_method > b_method) - (a_method < b_method);
    }
    int64_t x = place_in_method(tree, a), y = place_in_method(tree, b);
    return (x > y) - (x < y);
}

void branch_keys_list_in_order(const CallTree *tree, IdList *list) {
    size_t start = list->count;
    for (uint32_t method = 0; method < tree->method_count; method++)
        id_list_push(list, key_of_entry(method));
    for (uint32_t id = 0; id < tree->branches.count; id++)
        list_branch(tree, id, list);
    if (list->count > start)
        os_sort(list->ids + start, list->count - start, sizeof *list->ids, compare_keys, (void *)tree);
}

bool execution_has_branches(const Execution *execution) {
    return !execution->time_only && !(execution->flags & SCOPE_BRANCHES_UNKNOWN);
}

bool scope_has_branches(const Scope *scope) {
    for (uint32_t i = 0; i < scope->execution_count; i++)
        if (execution_has_branches(&scope->executions[i]))
            return true;
    return false;
}

bool recording_has_branches(const Recording *recording) {
    for (uint32_t i = 0; i < recording->jvm_count; i++)
        if (jvm_observed(&recording->jvms[i], "branches"))
            return true;
    return false;
}
