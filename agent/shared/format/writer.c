#include "format/writer.h"

#include "base/hash.h"

void write_file_header(Buffer *out) {
    buffer_append_text(out, text_of(RECORDING_MAGIC));
    buffer_u32(out, RECORDING_VERSION);
}

size_t write_record_open(Buffer *out, uint32_t type) {
    size_t start = out->length;
    buffer_u32(out, 0);
    buffer_u8(out, type);
    return start;
}

void write_record_seal(Buffer *out, size_t start) {
    if (out->failed)
        return;
    size_t body = start + 4;
    size_t length = out->length - body;
    buffer_patch_u32(out, start, (uint32_t)length);
    buffer_u32(out, (uint32_t)hash_bytes(out->bytes + body, length, 0));
}

static void write_ids(Buffer *out, const uint32_t *ids, uint32_t count) {
    buffer_varint(out, count);
    for (uint32_t i = 0; i < count; i++)
        buffer_varint(out, i ? ids[i] - ids[i - 1] : ids[0]);
}

static void write_time(Buffer *out, int64_t ns) {
    buffer_varint(out, ns < 0 ? 0 : (uint64_t)ns);
}

void write_property(Buffer *out, const char *key, const char *value) {
    size_t start = write_record_open(out, RECORD_PROPERTY);
    buffer_counted_text(out, text_of(key));
    buffer_counted_text(out, text_of(value));
    write_record_seal(out, start);
}

void write_method(Buffer *out, const MethodRecord *method) {
    size_t start = write_record_open(out, RECORD_METHOD);
    buffer_varint(out, method->id);
    buffer_varint(out, method->kind);
    buffer_counted_text(out, method->class_name);
    buffer_counted_text(out, method->name);
    buffer_counted_text(out, method->descriptor);
    write_record_seal(out, start);
}

void write_nodes(Buffer *out, uint32_t first_id, const NodeEntry *nodes, uint32_t count) {
    size_t start = write_record_open(out, RECORD_NODES);
    buffer_varint(out, first_id);
    buffer_varint(out, count);
    for (uint32_t i = 0; i < count; i++) {
        buffer_varint(out, first_id + i - nodes[i].parent);
        buffer_varint(out, nodes[i].method);
    }
    write_record_seal(out, start);
}

void write_begin(Buffer *out, const BeginRecord *begin) {
    size_t start = write_record_open(out, RECORD_BEGIN);
    buffer_varint(out, begin->scope);
    buffer_varint(out, begin->parent);
    buffer_varint(out, begin->kind);
    buffer_u64(out, begin->row);
    write_time(out, begin->start_unix_ns);
    buffer_counted_text(out, begin->name);
    if (begin->former_name.length > 0)
        buffer_counted_text(out, begin->former_name);
    write_record_seal(out, start);
}

void write_end(Buffer *out, const EndRecord *end, const ScopeContents *contents) {
    size_t start = write_record_open(out, RECORD_END);
    buffer_varint(out, end->scope);
    buffer_varint(out, end->outcome);
    buffer_varint(out, end->flags);
    write_time(out, end->cost_ns);
    write_ids(out, contents->nodes, contents->node_count);
    buffer_varint(out, contents->back_edge_count);
    for (uint32_t i = 0; i < contents->back_edge_count; i++) {
        buffer_varint(out, contents->back_edges[i].caller);
        buffer_varint(out, contents->back_edges[i].callee);
    }
    write_ids(out, contents->test_methods, contents->test_method_count);
    write_time(out, end->waited_ns);
    write_record_seal(out, start);
}

void write_initializer(Buffer *out, const InitializerRecord *initializer, const uint32_t *methods,
                       uint32_t count) {
    size_t start = write_record_open(out, RECORD_INITIALIZER);
    buffer_varint(out, initializer->method);
    write_time(out, initializer->cost_ns);
    write_ids(out, methods, count);
    buffer_varint(out, initializer->scope);
    buffer_varint(out, initializer->flags);
    buffer_varint(out, initializer->parent);
    write_record_seal(out, start);
}

void write_used(Buffer *out, const UsedRecord *used, const uint32_t *ids, uint32_t count) {
    size_t start = write_record_open(out, RECORD_USED);
    buffer_varint(out, used->scope);
    buffer_varint(out, used->kind);
    write_ids(out, ids, count);
    write_record_seal(out, start);
}

void write_loading(Buffer *out, const LoadingRecord *loading) {
    size_t start = write_record_open(out, RECORD_LOADING);
    buffer_varint(out, loading->id);
    write_time(out, loading->cost_ns);
    buffer_counted_text(out, loading->first_class);
    write_record_seal(out, start);
}

void write_find(Buffer *out, const FindRecord *find) {
    size_t start = write_record_open(out, RECORD_FIND);
    buffer_counted_text(out, find->class_name);
    buffer_u64(out, find->filter);
    buffer_varint(out, find->tests.left / sizeof(uint64_t));
    buffer_append(out, find->tests.at, find->tests.left);
    write_record_seal(out, start);
}

void write_subject(Buffer *out, const SubjectRecord *subject) {
    size_t start = write_record_open(out, RECORD_SUBJECT);
    buffer_varint(out, subject->id);
    buffer_varint(out, subject->kind);
    buffer_counted_text(out, subject->name);
    buffer_u64(out, subject->digest);
    write_record_seal(out, start);
}

void write_site(Buffer *out, const SiteRecord *site) {
    size_t start = write_record_open(out, RECORD_SITE);
    buffer_varint(out, site->subject);
    buffer_varint(out, site->method);
    buffer_counted_text(out, site->entry);
    buffer_counted_text(out, site->reader);
    write_record_seal(out, start);
}

void write_gap(Buffer *out, const GapRecord *gap) {
    size_t start = write_record_open(out, RECORD_GAP);
    buffer_counted_text(out, gap->class_name);
    buffer_counted_text(out, gap->method);
    buffer_counted_text(out, gap->reason);
    write_record_seal(out, start);
}

void write_trouble(Buffer *out, const char *message) {
    size_t start = write_record_open(out, RECORD_TROUBLE);
    buffer_counted_text(out, text_of(message));
    write_record_seal(out, start);
}

void write_location(Buffer *out, const LocationRecord *location) {
    size_t start = write_record_open(out, RECORD_LOCATION);
    buffer_varint(out, location->kind);
    buffer_counted_text(out, location->path);
    buffer_u64(out, location->digest);
    if (location->outline) {
        buffer_u64(out, location->outline);
        buffer_append(out, location->directories.at, location->directories.left);
    }
    write_record_seal(out, start);
}

void write_close(Buffer *out) {
    write_record_seal(out, write_record_open(out, RECORD_CLOSE));
}
