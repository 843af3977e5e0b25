#include "model/subjects.h"

#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

uint32_t subjects_add(Subjects *subjects, const SubjectRecord *record) {
    assert(record->kind < SUBJECT_KIND_COUNT);
    uint32_t name = name_table_add(&subjects->texts, record->name);
    const uint64_t key[] = {(uint64_t)record->kind << 32 | name, record->digest};
    uint32_t index = name_table_add(&subjects->keys, NAME_OF_VALUE(key));
    if (index == subjects->count) {
        RESERVE(subjects->all, subjects->capacity, (size_t)index + 1);
        subjects->all[subjects->count++] =
            (Subject){record->kind, name_table_name(&subjects->texts, name), record->digest};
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
    free(subjects->all);
    free(subjects->sites);
    name_table_release(&subjects->keys);
    name_table_release(&subjects->site_keys);
    name_table_release(&subjects->texts);
    *subjects = (Subjects){0};
}
