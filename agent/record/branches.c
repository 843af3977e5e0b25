#include "record/branches.h"

#include "record/scope_writer.h"

void recorder_follow_branches(Recorder *recorder) {
    recorder->follows_branches = true;
}

bool recorder_follows_branches(const Recorder *recorder) {
    return recorder->follows_branches;
}

uint32_t recorder_add_branches(Recorder *recorder, uint32_t method, const CodeBlocks *blocks,
                               const Implication *implications) {
    Buffer encoded = {0};
    code_blocks_encode(&encoded, blocks);
    const BranchedMethod *added = NULL;
    pthread_mutex_lock(&recorder->lock);
    if (!encoded.failed && blocks->branch_count <= MOST_BRANCHES_PER_METHOD)
        added = branch_table_intern(&recorder->branches, method, cursor_over(encoded.bytes, encoded.length),
                                    implications, blocks->branch_count, &recorder->allowance);
    pthread_mutex_unlock(&recorder->lock);
    buffer_release(&encoded);
    return added ? added->first_id : 0;
}

uint32_t recorder_end_of_branches(Recorder *recorder) {
    pthread_mutex_lock(&recorder->lock);
    uint32_t end = recorder->branches.last_id + 1;
    pthread_mutex_unlock(&recorder->lock);
    return end;
}

void recorder_miss_branches(Recorder *recorder, uint32_t method) {
    pthread_mutex_lock(&recorder->lock);
    Method *missed = method_table_get(&recorder->methods, method);
    if (missed)
        missed->lacks_branches = true;
    pthread_mutex_unlock(&recorder->lock);
}

static void define_blocks(Recorder *recorder, BranchedMethod *owner) {
    if (owner->written)
        return;
    owner->written = true;
    define_method(recorder, owner->method);
    write_blocks(&recorder->journal.pending, &(BlocksRecord){owner->method, owner->first_id, owner->encoded});
}

static void mark_branches(Recorder *recorder, Scope *scope, const uint32_t *ids, uint32_t count) {
    BranchedMethod *owner = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (!owner || ids[i] - owner->first_id >= owner->count)
            owner = branch_table_find(&recorder->branches, ids[i]);
        /* Any code can fetch a page, so its bytes are not trusted. */
        if (!owner)
            continue;
        define_blocks(recorder, owner);
        /* Code that nothing reaches may imply in a circle. */
        uint32_t branch = ids[i] - owner->first_id;
        for (uint32_t left = owner->count; left > 0 && branch != IMPLIES_NONE; left--) {
            if (id_marks_has(&scope->used[USE_BRANCHES], owner->first_id + branch))
                break;
            mark_use(recorder, scope, USE_BRANCHES, owner->first_id + branch);
            branch = owner->implies[branch];
        }
    }
}

void scope_took_branches(Recorder *recorder, uint32_t scope, const uint32_t *ids, uint32_t count) {
    pthread_mutex_lock(&recorder->lock);
    Scope *owner = find_owner(recorder, scope);
    if (owner)
        mark_branches(recorder, owner, ids, count);
    for (Scope *running = recorder->open; !owner && running; running = running->next) {
        if (may_own_threads(running)) {
            mark_branches(recorder, running, ids, count);
            running->flags |= SCOPE_BRANCHES_UNKNOWN;
        }
    }
    pthread_mutex_unlock(&recorder->lock);
}
