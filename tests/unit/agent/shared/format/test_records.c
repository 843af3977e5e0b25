#include "format/reader.h"
#include "format/writer.h"
#include "support/id_set.h"
#include "support/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { SAMPLE_RECORDS = 10 };

static Buffer sample(size_t ends[SAMPLE_RECORDS]) {
    Buffer out = {0};
    write_file_header(&out);
    write_property(&out, "mode", "paths");
    *ends++ = out.length;
    write_method(&out, &(MethodRecord){7, METHOD_TEST_CODE, text_of("a.B"), text_of("c"), text_of("()V")});
    *ends++ = out.length;
    write_nodes(&out, 1, (NodeEntry[]){{0, 7}, {1, 9}}, 2);
    *ends++ = out.length;
    write_begin(&out, &(BeginRecord){3, 2, SCOPE_CLASS, UINT64_MAX, 1234567890123, text_of("a.BTest"), {0}});
    *ends++ = out.length;
    write_end(&out, &(EndRecord){.scope = 3, .outcome = OUTCOME_FAILED, .flags = 5, .cost_ns = -4},
              &(ScopeContents){.back_edges = &(BackEdge){9, 7}, .back_edge_count = 1});
    *ends++ = out.length;
    write_initializer(&out, &(InitializerRecord){.method = 7, .cost_ns = 99}, (uint32_t[]){300}, 1);
    *ends++ = out.length;
    write_gap(&out, &(GapRecord){text_of("a.B"), text_of(""), text_of("too large")});
    *ends++ = out.length;
    write_trouble(&out, "disk full");
    *ends++ = out.length;
    write_location(&out, &(LocationRecord){LOCATION_MIXED, text_of("/x"), .digest = 42});
    *ends++ = out.length;
    write_close(&out);
    *ends = out.length;
    return out;
}

/* From an exact copy, so that the sanitizer sees any read past the end. */
static ReadStatus read_all(const uint8_t *bytes, size_t size, size_t *count) {
    uint8_t *copy = memcpy(malloc(size ? size : 1), bytes, size);
    RecordReader reader;
    Record record;
    Error error;
    ReadStatus status = READ_DAMAGED;
    *count = 0;
    if (reader_open(&reader, copy, size, &error))
        while ((status = reader_next(&reader, &record)) == READ_RECORD)
            ++*count;
    free(copy);
    return status;
}

static Record next(RecordReader *reader, uint32_t type) {
    Record record;
    cr_assert_eq(reader_next(reader, &record), READ_RECORD);
    cr_assert_eq(record.type, type);
    return record;
}

static RecordReader opened(const Buffer *file) {
    RecordReader reader;
    Error error;
    cr_assert(reader_open(&reader, file->bytes, file->length, &error));
    return reader;
}

Test(records, every_type_comes_back) {
    size_t ends[SAMPLE_RECORDS];
    Buffer file = sample(ends);
    RecordReader reader = opened(&file);
    uint32_t a, b, c;
    cr_assert(text_is(next(&reader, RECORD_PROPERTY).property.value, "paths"));
    MethodRecord method = next(&reader, RECORD_METHOD).method;
    cr_assert(method.id == 7 && method.kind == METHOD_TEST_CODE && text_is(method.descriptor, "()V"));
    PackedList nodes = next(&reader, RECORD_NODES).nodes.nodes;
    cr_assert(packed_next_node(&nodes, &a, &b, &c) && a == 1 && b == 0 && c == 7);
    cr_assert(packed_next_node(&nodes, &a, &b, &c) && a == 2 && b == 1 && c == 9);
    cr_assert_not(packed_next_node(&nodes, &a, &b, &c));
    BeginRecord begin = next(&reader, RECORD_BEGIN).begin;
    cr_assert(begin.parent == 2 && begin.row == UINT64_MAX && begin.start_unix_ns == 1234567890123);
    EndRecord end = next(&reader, RECORD_END).end;
    cr_assert(end.outcome == OUTCOME_FAILED && end.flags == 5 && end.cost_ns == 0);
    cr_assert(packed_next_edge(&end.back_edges, &a, &b) && a == 9 && b == 7);
    InitializerRecord initializer = next(&reader, RECORD_INITIALIZER).initializer;
    cr_assert(initializer.cost_ns == 99 && packed_next_id(&initializer.methods, &a) && a == 300);
    cr_assert(text_is(next(&reader, RECORD_GAP).gap.reason, "too large"));
    cr_assert(text_is(next(&reader, RECORD_TROUBLE).trouble, "disk full"));
    cr_assert_eq(next(&reader, RECORD_LOCATION).location.digest, 42);
    next(&reader, RECORD_CLOSE);
    cr_assert_eq(reader_offset(&reader), file.length);
    buffer_release(&file);
}

Test(records, random_id_lists_come_back) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = {seed};
        uint32_t ids[100], count = random_below(&random, 100), id;
        for (uint32_t i = 0; i < count; i++)
            ids[i] = 1 + (random_below(&random, UINT32_MAX) >> random_below(&random, 32));
        count = ids_sort_unique(ids, count);
        Buffer file = {0};
        write_file_header(&file);
        write_end(&file, &(EndRecord){.scope = 1}, &(ScopeContents){.nodes = ids, .node_count = count});
        RecordReader reader = opened(&file);
        PackedList list = next(&reader, RECORD_END).end.nodes;
        for (uint32_t i = 0; i < count; i++)
            cr_assert(packed_next_id(&list, &id) && id == ids[i]);
        cr_assert_not(packed_next_id(&list, &id));
        buffer_release(&file);
    }
}

Test(records, a_cut_at_any_byte_keeps_the_whole_records) {
    size_t ends[SAMPLE_RECORDS], header = strlen(RECORDING_MAGIC) + 4, whole = 0, count;
    Buffer file = sample(ends);
    for (size_t size = 0; size <= file.length; size++) {
        whole += size == ends[whole];
        bool between = size == (whole ? ends[whole - 1] : header);
        cr_assert_eq(read_all(file.bytes, size, &count), size < header ? READ_DAMAGED
                                                         : between     ? READ_END
                                                                       : READ_TORN);
        cr_assert_eq(count, whole);
    }
    buffer_release(&file);
}

Test(records, any_flipped_bit_is_noticed_at_its_record) {
    size_t ends[SAMPLE_RECORDS], before = 0, count;
    Buffer file = sample(ends);
    for (size_t at = 0; at < file.length; at++) {
        before += at == ends[before];
        for (int bit = 0; bit < 8; bit++) {
            file.bytes[at] ^= (uint8_t)(1 << bit);
            cr_assert_eq(read_all(file.bytes, file.length, &count), READ_DAMAGED, "byte %zu", at);
            cr_assert_eq(count, before);
            file.bytes[at] ^= (uint8_t)(1 << bit);
        }
    }
    buffer_release(&file);
}

Test(records, unknown_types_and_further_fields_are_passed_over) {
    Buffer file = {0};
    write_file_header(&file);
    size_t start = write_record_open(&file, 200);
    buffer_u32(&file, 1);
    write_record_seal(&file, start);
    start = write_record_open(&file, RECORD_TROUBLE);
    buffer_counted_text(&file, text_of("known"));
    buffer_u64(&file, 1);
    write_record_seal(&file, start);
    RecordReader reader = opened(&file);
    cr_assert_eq(next(&reader, 200).payload.left, 4);
    cr_assert(text_is(next(&reader, RECORD_TROUBLE).trouble, "known"));
    buffer_release(&file);
}
