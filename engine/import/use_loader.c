#include "import/use_loader.h"

#include "format/reader.h"
#include "support/memory.h"

/* Stands for a subject of a kind that a later release added. */
#define UNKNOWN_SUBJECT (ID_NOT_FOUND - 1)

/* Where an execution or an initializer keeps what it used. */
typedef struct {
    IdSet *used, *initializers, *loadings;
} User;

static void add_one(IdSet *set, uint32_t id) {
    if (!id_set_has(*set, id))
        id_set_add_all(set, (IdSet){&id, 1});
}

/* Its members are NULL if the file has no such scope. */
static User find_user(const UseLoader *loader, uint32_t scope) {
    Execution *execution = scope_merger_execution(loader->scopes, scope);
    if (execution)
        return (User){execution->used, &execution->initializers, &execution->loadings};
    uint32_t index = id_map_find(&loader->initializers, scope);
    if (index == ID_NOT_FOUND)
        return (User){0};
    Initializer *initializer = &loader->scopes->recording->initializers[index];
    return (User){initializer->used, &initializer->initializers, &initializer->loadings};
}

static void add_need(UseLoader *loader, uint32_t scope, uint32_t needed) {
    id_list_push(&loader->needs, scope);
    id_list_push(&loader->needs, needed);
}

bool use_loader_initializer(UseLoader *loader, uint32_t jvm, const InitializerRecord *record, Error *error) {
    Recording *recording = loader->scopes->recording;
    uint32_t method;
    if (!local_ids_method(loader->ids, record->method, &method, error))
        return false;
    uint32_t index = name_table_add(&loader->initializer_keys, NAME_OF_VALUE(method));
    RESERVE(recording->initializers, loader->initializer_capacity, (size_t)index + 1);
    Initializer *initializer = &recording->initializers[index];
    if (index == recording->initializer_count)
        recording->initializers[recording->initializer_count++] = (Initializer){.method = method};
    if (record->cost_ns > initializer->cost_ns)
        initializer->cost_ns = record->cost_ns;
    initializer->flags |= record->flags;
    add_one(&initializer->jvms, jvm);
    if (record->scope != 0) {
        if (!id_map_add(&loader->initializers, record->scope, index))
            return error_set(error, "scope %u begins twice", record->scope);
        add_need(loader, record->parent, record->scope);
    }
    return local_ids_add_methods(loader->ids, record->methods, &initializer->used[USE_METHODS], error);
}

bool use_loader_loading(UseLoader *loader, uint32_t jvm, const LoadingRecord *record, Error *error) {
    Recording *recording = loader->scopes->recording;
    if (!id_map_add(&loader->loadings, record->id, recording->loading_count))
        return error_set(error, "scope %u begins twice", record->id);
    RESERVE(recording->loadings, loader->loading_capacity, (size_t)recording->loading_count + 1);
    recording->loadings[recording->loading_count++] =
        (Loading){.first_class = copy_text(record->first_class), .jvm = jvm, .cost_ns = record->cost_ns};
    return true;
}

bool use_loader_subject(UseLoader *loader, const SubjectRecord *record, Error *error) {
    uint32_t subject = record->kind < SUBJECT_KIND_COUNT
                           ? subjects_add(&loader->scopes->recording->subjects, record)
                           : UNKNOWN_SUBJECT;
    return id_map_add(&loader->subjects, record->id, subject) ||
           error_set(error, "subject %u is defined twice", record->id);
}

static bool find_subject(const UseLoader *loader, uint32_t local, uint32_t *subject, Error *error) {
    *subject = id_map_find(&loader->subjects, local);
    return *subject != ID_NOT_FOUND || error_set(error, "subject %u is not defined", local);
}

bool use_loader_site(UseLoader *loader, const SiteRecord *record, Error *error) {
    uint32_t subject, method = NO_METHOD;
    if (!find_subject(loader, record->subject, &subject, error) ||
        (record->method != 0 && !local_ids_method(loader->ids, record->method, &method, error)))
        return false;
    if (subject != UNKNOWN_SUBJECT)
        subjects_add_site(&loader->scopes->recording->subjects, subject, method, record->entry,
                          record->reader);
    return true;
}

static bool add_subjects(UseLoader *loader, PackedList list, IdSet *set, Error *error) {
    for (uint32_t local, subject; packed_next_id(&list, &local);) {
        if (!find_subject(loader, local, &subject, error))
            return false;
        if (subject != UNKNOWN_SUBJECT)
            id_list_push(&loader->ids->gathered, subject);
    }
    local_ids_add_gathered(loader->ids, set);
    return true;
}

bool use_loader_used(UseLoader *loader, const UsedRecord *record, Error *error) {
    User user = find_user(loader, record->scope);
    if (!user.used &&
        (record->kind != USE_NEEDED || id_map_find(&loader->loadings, record->scope) == ID_NOT_FOUND))
        return error_set(error, "scope %u has not begun", record->scope);
    PackedList list = record->ids;
    if (record->kind < USE_KIND_COUNT && use_is_of_subjects(record->kind))
        return add_subjects(loader, list, &user.used[record->kind], error);
    if (record->kind == USE_BRANCHES)
        return local_ids_add_branches(loader->ids, list, &user.used[USE_BRANCHES], error);
    for (uint32_t needed; record->kind == USE_NEEDED && packed_next_id(&list, &needed);)
        add_need(loader, record->scope, needed);
    return true;
}

static void resolve_need(UseLoader *loader, uint32_t scope, uint32_t needed) {
    User user = find_user(loader, scope);
    uint32_t loading = id_map_find(&loader->loadings, needed),
             own_loading = user.used ? ID_NOT_FOUND : id_map_find(&loader->loadings, scope);
    if (own_loading != ID_NOT_FOUND)
        user.loadings = &loader->scopes->recording->loadings[own_loading].loadings;
    if (loading != ID_NOT_FOUND) {
        if (user.loadings)
            add_one(user.loadings, loading);
        return;
    }
    uint32_t once = scope_merger_once(loader->scopes, needed),
             initializer = id_map_find(&loader->initializers, needed);
    if (user.used && once != NO_SCOPE)
        add_one(&user.used[USE_NEEDED], once);
    else if (user.used && initializer != ID_NOT_FOUND)
        add_one(user.initializers, initializer);
}

void use_loader_close_file(UseLoader *loader) {
    for (size_t i = 0; i < loader->needs.count; i += 2)
        resolve_need(loader, loader->needs.ids[i], loader->needs.ids[i + 1]);
    id_map_release(&loader->loadings);
    id_map_release(&loader->subjects);
    id_map_release(&loader->initializers);
    loader->needs.count = 0;
}

void use_loader_release(UseLoader *loader) {
    name_table_release(&loader->initializer_keys);
    id_list_release(&loader->needs);
}
