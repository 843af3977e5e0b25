#include "record/uses.h"

#include "record/scope_writer.h"

#include <assert.h>

uint32_t recorder_find_subject(Recorder *recorder, SubjectKind kind, Text name) {
    pthread_mutex_lock(&recorder->lock);
    uint32_t id = subject_table_find(&recorder->subjects, kind, name);
    pthread_mutex_unlock(&recorder->lock);
    return id;
}

uint32_t recorder_subject(Recorder *recorder, SubjectKind kind, Text name, uint64_t digest) {
    pthread_mutex_lock(&recorder->lock);
    uint32_t id = subject_table_find(&recorder->subjects, kind, name);
    if (!id && (id = subject_table_add(&recorder->subjects, kind, name, &recorder->allowance)))
        write_subject(&recorder->journal.pending, &(SubjectRecord){id, kind, name, digest});
    pthread_mutex_unlock(&recorder->lock);
    return id;
}

void recorder_add_site(Recorder *recorder, const SiteRecord *site) {
    pthread_mutex_lock(&recorder->lock);
    if (site->subject && subject_table_add_site(&recorder->subjects, site, &recorder->allowance)) {
        if (site->method)
            define_method(recorder, site->method);
        write_site(&recorder->journal.pending, site);
    }
    pthread_mutex_unlock(&recorder->lock);
}

static bool overlap(const Recorder *recorder) {
    uint32_t running = 0;
    for (const Scope *scope = recorder->open; scope; scope = scope->next)
        running += may_own_threads(scope);
    return running > 1;
}

static void add_uses(Recorder *recorder, Scope *scope, UseKind kind, const uint32_t *ids, uint32_t count) {
    bool own_values_hide = kind == USE_READ && !overlap(recorder);
    for (uint32_t i = 0; i < count; i++)
        if (!own_values_hide || !id_marks_has(&scope->used[USE_ASSIGNED], ids[i]))
            mark_use(recorder, scope, kind, ids[i]);
}

void scope_use(Recorder *recorder, uint32_t scope, UseKind kind, const uint32_t *ids, uint32_t count) {
    assert(kind > USE_METHODS && kind < USE_KIND_COUNT);
    pthread_mutex_lock(&recorder->lock);
    Scope *owner = find_owner(recorder, scope);
    if (owner && (owner->id == scope || owner == &recorder->outside))
        add_uses(recorder, owner, kind, ids, count);
    else
        for (Scope *running = recorder->open; running; running = running->next)
            if (may_own_threads(running))
                add_uses(recorder, running, kind, ids, count);
    pthread_mutex_unlock(&recorder->lock);
}

void scope_use_outside(Recorder *recorder, UseKind kind, uint32_t id) {
    pthread_mutex_lock(&recorder->lock);
    mark_use(recorder, &recorder->outside, kind, id);
    pthread_mutex_unlock(&recorder->lock);
}

void scope_use_late(Recorder *recorder, uint32_t scope, UseKind kind, uint32_t id) {
    pthread_mutex_lock(&recorder->lock);
    Scope *open = find_scope(recorder, scope);
    if (open)
        mark_use(recorder, open, kind, id);
    else if (scope && id)
        write_used(&recorder->journal.pending, &(UsedRecord){.scope = scope, .kind = kind}, &id, 1);
    pthread_mutex_unlock(&recorder->lock);
}

static bool share_change(Recorder *recorder, Scope *scope, uint32_t touched, UseKind kind, uint32_t changed) {
    if (!id_marks_has(&scope->used[USE_READ], touched) && !id_marks_has(&scope->used[USE_ASSIGNED], touched))
        return false;
    mark_use(recorder, scope, kind, changed);
    return true;
}

bool scopes_share_change(Recorder *recorder, uint32_t touched, UseKind kind, uint32_t changed) {
    pthread_mutex_lock(&recorder->lock);
    bool any = share_change(recorder, &recorder->outside, touched, kind, changed);
    for (Scope *scope = recorder->open; scope; scope = scope->next)
        any |= share_change(recorder, scope, touched, kind, changed);
    pthread_mutex_unlock(&recorder->lock);
    return any;
}

void scope_append_touched(Recorder *recorder, uint32_t scope, Buffer *out) {
    pthread_mutex_lock(&recorder->lock);
    const Scope *owner = find_owner(recorder, scope);
    for (UseKind kind = USE_READ; owner && kind <= USE_ASSIGNED; kind++)
        buffer_append(out, owner->used[kind].ids, owner->used[kind].count * sizeof(uint32_t));
    pthread_mutex_unlock(&recorder->lock);
}

uint32_t scope_at_work(Recorder *recorder, uint32_t scope) {
    pthread_mutex_lock(&recorder->lock);
    const Scope *owner = find_owner(recorder, scope);
    uint32_t id = owner ? owner->id : 0;
    pthread_mutex_unlock(&recorder->lock);
    return id;
}

bool scopes_overlap(Recorder *recorder) {
    pthread_mutex_lock(&recorder->lock);
    bool overlapping = overlap(recorder);
    pthread_mutex_unlock(&recorder->lock);
    return overlapping;
}
