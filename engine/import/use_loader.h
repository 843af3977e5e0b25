#pragma once

/* Loads one file's initializers, loadings, subjects and sites, and gives each Used record to its scope. */

#include "import/scope_merger.h"

/* Start with `scopes` and `ids` set. */
typedef struct {
    ScopeMerger *scopes;
    LocalIds *ids;
    NameTable initializer_keys; /* indexed as the recording's initializers are */
    size_t initializer_capacity, loading_capacity;
    /* Of the file being read. */
    IdMap subjects, initializers, loadings;
    IdList needs; /* pairs of the file's scope ids: one needs the other, whose record may be yet to come */
} UseLoader;

bool use_loader_initializer(UseLoader *loader, uint32_t jvm, const InitializerRecord *record, Error *error);
bool use_loader_loading(UseLoader *loader, uint32_t jvm, const LoadingRecord *record, Error *error);
bool use_loader_subject(UseLoader *loader, const SubjectRecord *record, Error *error);
bool use_loader_site(UseLoader *loader, const SiteRecord *record, Error *error);
bool use_loader_used(UseLoader *loader, const UsedRecord *record, Error *error);

/* Call it while the merger still knows the file's scopes. */
void use_loader_close_file(UseLoader *loader);
void use_loader_release(UseLoader *loader);
