#include "format/fingerprint_records.h"

#include "format/writer.h"

static bool has_declaration(PrintKind kind) {
    return kind <= PRINT_METHOD;
}

static bool has_contents(PrintKind kind) {
    return kind != PRINT_FIELD && kind != PRINT_STORE;
}

size_t write_fingerprints_open(Buffer *out, uint32_t scheme, Text path, uint64_t digest) {
    size_t start = write_record_open(out, RECORD_FINGERPRINTS);
    buffer_varint(out, scheme);
    buffer_counted_text(out, path);
    buffer_u64(out, digest);
    return start;
}

void write_fingerprint(Buffer *out, const Fingerprint *print) {
    buffer_u8(out, print->kind);
    buffer_counted_text(out, print->name);
    buffer_counted_text(out, print->descriptor);
    if (has_declaration(print->kind)) {
        buffer_varint(out, print->flags);
        buffer_u64(out, print->declaration);
    }
    if (has_contents(print->kind))
        buffer_u64(out, print->contents);
}

bool fingerprints_next(Cursor *prints, Fingerprint *print) {
    if (prints->left == 0)
        return false;
    *print = (Fingerprint){.kind = (PrintKind)cursor_u8(prints)};
    if (print->kind < PRINT_CLASS || print->kind >= PRINT_KIND_END)
        cursor_fail(prints);
    print->name = cursor_counted_text(prints);
    print->descriptor = cursor_counted_text(prints);
    if (has_declaration(print->kind)) {
        print->flags = cursor_varint32(prints);
        print->declaration = cursor_u64(prints);
    }
    if (has_contents(print->kind))
        print->contents = cursor_u64(prints);
    return !prints->failed;
}

static bool may_follow(PrintKind kind, PrintKind previous) {
    if (kind == PRINT_HEADER)
        return previous == PRINT_CLASS;
    if (kind == PRINT_STORE)
        return previous == PRINT_METHOD || previous == PRINT_STORE;
    return (kind != PRINT_FIELD && kind != PRINT_METHOD) || previous <= PRINT_METHOD ||
           print_is_detail(previous);
}

bool read_fingerprints(Cursor payload, FingerprintsRecord *record) {
    *record = (FingerprintsRecord){.scheme = cursor_varint32(&payload)};
    record->path = cursor_counted_text(&payload);
    record->digest = cursor_u64(&payload);
    if (!scheme_is_known(record->scheme))
        return !payload.failed;
    record->prints = payload;
    Fingerprint print;
    for (PrintKind previous = PRINT_RESOURCE; fingerprints_next(&payload, &print); previous = print.kind)
        if (!may_follow(print.kind, previous))
            return false;
    return !payload.failed;
}
