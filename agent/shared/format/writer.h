#pragma once

/* Appends encoded records to a buffer; the caller checks `failed` and owns the file. */

#include "base/buffer.h"
#include "format/records.h"

typedef struct {
    uint32_t parent, method;
} NodeEntry;

typedef struct {
    uint32_t caller, callee;
} BackEdge;

/* Id lists are strictly ascending. */
typedef struct {
    const uint32_t *nodes;
    uint32_t node_count;
    const BackEdge *back_edges;
    uint32_t back_edge_count;
    const uint32_t *test_methods;
    uint32_t test_method_count;
} ScopeContents;

void write_file_header(Buffer *out);

/* Frames any record: open, append the payload, then seal with what open returned. */
size_t write_record_open(Buffer *out, uint32_t type);
void write_record_seal(Buffer *out, size_t start);

void write_property(Buffer *out, const char *key, const char *value);
void write_method(Buffer *out, const MethodRecord *method);
void write_nodes(Buffer *out, uint32_t first_id, const NodeEntry *nodes, uint32_t count);
void write_begin(Buffer *out, const BeginRecord *begin);
/* These three take their lists from the last arguments, not from the record. */
void write_end(Buffer *out, const EndRecord *end, const ScopeContents *contents);
void write_initializer(Buffer *out, const InitializerRecord *initializer, const uint32_t *methods,
                       uint32_t count);
void write_used(Buffer *out, const UsedRecord *used, const uint32_t *ids, uint32_t count);

void write_loading(Buffer *out, const LoadingRecord *loading);
void write_find(Buffer *out, const FindRecord *find);
void write_subject(Buffer *out, const SubjectRecord *subject);
void write_site(Buffer *out, const SiteRecord *site);
void write_gap(Buffer *out, const GapRecord *gap);
void write_trouble(Buffer *out, const char *message);
void write_location(Buffer *out, const LocationRecord *location);
void write_close(Buffer *out);
