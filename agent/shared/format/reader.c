#include "format/reader.h"

#include "base/hash.h"

bool reader_open(RecordReader *reader, const void *bytes, size_t size, Error *error) {
    *reader = (RecordReader){cursor_over(bytes, size), size};
    if (size == 0)
        return error_set(error, "the file is empty");
    size_t magic = strlen(RECORDING_MAGIC);
    if (memcmp(bytes, RECORDING_MAGIC, size < magic ? size : magic) != 0)
        return error_set(error, "not a Coppice recording");
    cursor_take(&reader->rest, magic);
    uint32_t version = cursor_u32(&reader->rest);
    if (reader->rest.failed || version == 0)
        return error_set(error, "the recording's header is damaged");
    if (version > RECORDING_VERSION)
        return error_set(error, "recording format %u is too new: this Coppice reads up to %d; upgrade it",
                         version, RECORDING_VERSION);
    return true;
}

size_t reader_offset(const RecordReader *reader) {
    return reader->size - reader->rest.left;
}

static uint64_t read_at_most(Cursor *in, uint64_t most) {
    uint64_t value = cursor_varint(in);
    if (value <= most)
        return value;
    cursor_fail(in);
    return 0;
}

static int64_t read_time(Cursor *in) {
    return (int64_t)read_at_most(in, INT64_MAX);
}

static PackedList open_list(Cursor *in) {
    /* A value takes at least a byte, so a count can never ask for more memory than the file's size. */
    uint32_t count = (uint32_t)read_at_most(in, in->left);
    return (PackedList){*in, count, 0};
}

static PackedList read_ids(Cursor *in) {
    PackedList list = open_list(in);
    uint64_t id = 0;
    for (uint32_t i = 0; i < list.left && !in->failed; i++) {
        uint64_t step = read_at_most(in, UINT32_MAX - id);
        if (step == 0)
            cursor_fail(in);
        id += step;
    }
    return list;
}

static PackedList read_edges(Cursor *in) {
    PackedList list = open_list(in);
    for (uint64_t i = 0; i < 2 * (uint64_t)list.left && !in->failed; i++)
        cursor_varint32(in);
    return list;
}

static void read_nodes(Cursor *in, NodesRecord *record) {
    record->first_id = cursor_varint32(in);
    record->nodes = open_list(in);
    record->nodes.previous = record->first_id - 1;
    if (record->first_id == ROOT_NODE || record->nodes.left > UINT32_MAX - record->first_id)
        cursor_fail(in);
    for (uint32_t i = 0; i < record->nodes.left && !in->failed; i++) {
        if (read_at_most(in, record->first_id + i) == 0)
            cursor_fail(in);
        cursor_varint32(in);
    }
}

static void read_method(Cursor *in, MethodRecord *method) {
    method->id = cursor_varint32(in);
    method->kind = (MethodKind)read_at_most(in, METHOD_C_FUNCTION);
    method->class_name = cursor_counted_text(in);
    method->name = cursor_counted_text(in);
    method->descriptor = cursor_counted_text(in);
}

static void read_begin(Cursor *in, BeginRecord *begin) {
    begin->scope = cursor_varint32(in);
    begin->parent = cursor_varint32(in);
    begin->kind = (ScopeKind)read_at_most(in, SCOPE_ONCE);
    begin->row = cursor_u64(in);
    begin->start_unix_ns = read_time(in);
    begin->name = cursor_counted_text(in);
    begin->former_name = in->left > 0 ? cursor_counted_text(in) : text_of("");
}

static void read_end(Cursor *in, EndRecord *end) {
    end->scope = cursor_varint32(in);
    end->outcome = (Outcome)read_at_most(in, OUTCOME_FAILED);
    end->flags = cursor_varint32(in);
    end->cost_ns = read_time(in);
    end->nodes = read_ids(in);
    end->back_edges = read_edges(in);
    end->test_methods = read_ids(in);
    end->waited_ns = in->left > 0 ? read_time(in) : 0;
}

static void read_initializer(Cursor *in, InitializerRecord *initializer) {
    *initializer = (InitializerRecord){.method = cursor_varint32(in)};
    initializer->cost_ns = read_time(in);
    initializer->methods = read_ids(in);
    if (in->left == 0)
        return;
    initializer->scope = cursor_varint32(in);
    initializer->flags = cursor_varint32(in);
    initializer->parent = cursor_varint32(in);
}

static void read_subject(Cursor *in, SubjectRecord *subject) {
    subject->id = cursor_varint32(in);
    subject->kind = (SubjectKind)read_at_most(in, UINT8_MAX);
    subject->name = cursor_counted_text(in);
    subject->digest = cursor_u64(in);
}

static void read_used(Cursor *in, UsedRecord *used) {
    used->scope = cursor_varint32(in);
    used->kind = (UseKind)read_at_most(in, UINT8_MAX);
    used->ids = read_ids(in);
    if (used->kind <= USE_METHODS)
        cursor_fail(in);
}

static void read_site(Cursor *in, SiteRecord *site) {
    site->subject = cursor_varint32(in);
    site->method = cursor_varint32(in);
    site->entry = cursor_counted_text(in);
    site->reader = cursor_counted_text(in);
}

static void read_find(Cursor *in, FindRecord *find) {
    find->class_name = cursor_counted_text(in);
    find->filter = cursor_u64(in);
    find->tests = cursor_take(in, read_at_most(in, in->left) * sizeof(uint64_t));
}

/* Bytes after the known fields are left alone: a later release may append fields. */
static bool decode(Record *record) {
    Cursor in = record->payload;
    switch (record->type) {
    case RECORD_PROPERTY:
        record->property.key = cursor_counted_text(&in);
        record->property.value = cursor_counted_text(&in);
        break;
    case RECORD_METHOD:
        read_method(&in, &record->method);
        break;
    case RECORD_NODES:
        read_nodes(&in, &record->nodes);
        break;
    case RECORD_BEGIN:
        read_begin(&in, &record->begin);
        break;
    case RECORD_END:
        read_end(&in, &record->end);
        break;
    case RECORD_INITIALIZER:
        read_initializer(&in, &record->initializer);
        break;
    case RECORD_GAP:
        record->gap.class_name = cursor_counted_text(&in);
        record->gap.method = cursor_counted_text(&in);
        record->gap.reason = cursor_counted_text(&in);
        break;
    case RECORD_TROUBLE:
        record->trouble = cursor_counted_text(&in);
        break;
    case RECORD_LOCATION:
        record->location.kind = (LocationKind)read_at_most(&in, LOCATION_MIXED);
        record->location.path = cursor_counted_text(&in);
        record->location.digest = cursor_u64(&in);
        record->location.outline = in.left > 0 ? cursor_u64(&in) : 0;
        record->location.directories = cursor_take(&in, in.left - in.left % sizeof(uint32_t));
        break;
    case RECORD_SUBJECT:
        read_subject(&in, &record->subject);
        break;
    case RECORD_USED:
        read_used(&in, &record->used);
        break;
    case RECORD_LOADING:
        record->loading.id = cursor_varint32(&in);
        record->loading.cost_ns = read_time(&in);
        record->loading.first_class = cursor_counted_text(&in);
        break;
    case RECORD_FIND:
        read_find(&in, &record->find);
        break;
    case RECORD_SITE:
        read_site(&in, &record->site);
        break;
    default:
        break;
    }
    return !in.failed;
}

/* A file that ends with its closing record was written to the end, so a record that runs past the end
 * has a damaged length and is no torn tail. */
static bool ends_with_close(Cursor rest) {
    const uint8_t type = RECORD_CLOSE;
    enum { CLOSE_SIZE = 9 };
    if (rest.left < CLOSE_SIZE)
        return false;
    cursor_take(&rest, rest.left - CLOSE_SIZE + 4);
    return cursor_u8(&rest) == type && cursor_u32(&rest) == (uint32_t)hash_bytes(&type, 1, 0);
}

ReadStatus reader_next(RecordReader *reader, Record *record) {
    if (reader->rest.left == 0)
        return READ_END;
    Cursor in = reader->rest;
    Cursor body = cursor_take(&in, cursor_u32(&in));
    uint32_t checksum = cursor_u32(&in);
    if (in.failed)
        return ends_with_close(reader->rest) ? READ_DAMAGED : READ_TORN;
    if (body.left == 0 || checksum != (uint32_t)hash_bytes(body.at, body.left, 0))
        return READ_DAMAGED;
    record->type = cursor_u8(&body);
    record->payload = body;
    if (!decode(record))
        return READ_DAMAGED;
    reader->rest = in;
    return READ_RECORD;
}

bool packed_next_id(PackedList *list, uint32_t *id) {
    if (list->left == 0)
        return false;
    list->left--;
    list->previous += cursor_varint32(&list->values);
    *id = list->previous;
    return true;
}

bool packed_next_edge(PackedList *list, uint32_t *caller, uint32_t *callee) {
    if (list->left == 0)
        return false;
    list->left--;
    *caller = cursor_varint32(&list->values);
    *callee = cursor_varint32(&list->values);
    return true;
}

bool packed_next_node(PackedList *list, uint32_t *id, uint32_t *parent, uint32_t *method) {
    if (list->left == 0)
        return false;
    list->left--;
    *id = ++list->previous;
    *parent = *id - cursor_varint32(&list->values);
    *method = cursor_varint32(&list->values);
    return true;
}
