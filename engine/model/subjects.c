#include "model/subjects.h"

#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

static void join_namesakes(Subjects *subjects, uint32_t index, uint32_t name) {
    while (subjects->first_named.count <= name)
        id_list_push(&subjects->first_named, 0);
    uint32_t *first = &subjects->first_named.ids[name];
    if (*first == 0)
        *first = index + 1;
    subjects->all[index].namesake = subjects->all[*first - 1].namesake;
    subjects->all[*first - 1].namesake = index;
}

uint32_t subjects_find(const Subjects *subjects, SubjectKind kind, Text name) {
    const uint64_t key[] = {(uint64_t)kind << 32 | name_table_find(&subjects->texts, name), 0};
    return name_table_find(&subjects->keys, NAME_OF_VALUE(key));
}

uint32_t subjects_add(Subjects *subjects, const SubjectRecord *record) {
    assert(record->kind < SUBJECT_KIND_COUNT);
    uint32_t name = name_table_add(&subjects->texts, record->name);
    const uint64_t key[] = {(uint64_t)record->kind << 32 | name, record->digest};
    uint32_t index = name_table_add(&subjects->keys, NAME_OF_VALUE(key));
    if (index == subjects->count) {
        RESERVE(subjects->all, subjects->capacity, (size_t)index + 1);
        subjects->all[subjects->count++] =
            (Subject){record->kind, name_table_name(&subjects->texts, name), record->digest, index};
        join_namesakes(subjects, index, name);
    }
    return index;
}

void subjects_add_site(Subjects *subjects, uint32_t subject, uint32_t method, Text entry, Text reader) {
    assert(subject < subjects->count);
    uint32_t entry_name = name_table_add(&subjects->texts, entry);
    uint32_t reader_name = name_table_add(&subjects->texts, reader);
    const uint32_t key[] = {subject, method, entry_name, reader_name};
    if (name_table_add(&subjects->site_keys, NAME_OF_VALUE(key)) < subjects->site_count)
        return;
    RESERVE(subjects->sites, subjects->site_capacity, (size_t)subjects->site_count + 1);
    subjects->sites[subjects->site_count++] =
        (Site){subject, method, name_table_name(&subjects->texts, entry_name),
               name_table_name(&subjects->texts, reader_name)};
}

void subjects_release(Subjects *subjects) {
    id_list_release(&subjects->first_named);
    free(subjects->all);
    free(subjects->sites);
    name_table_release(&subjects->keys);
    name_table_release(&subjects->site_keys);
    name_table_release(&subjects->texts);
    *subjects = (Subjects){0};
}
