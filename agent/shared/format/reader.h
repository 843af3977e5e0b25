#pragma once

/* Decodes one file's bytes. Records borrow from those bytes. Ids are not checked against each other. */

#include "base/error.h"
#include "format/records.h"

typedef struct {
    Cursor rest;
    size_t size;
} RecordReader;

typedef enum {
    READ_RECORD,
    READ_END,
    READ_TORN,    /* the file stops inside its last record, as after a kill or on a full disk */
    READ_DAMAGED, /* a wrong checksum or a malformed record */
} ReadStatus;

/* Fails on a file that is empty, of another kind or too new. The message leaves out the file's name. */
bool reader_open(RecordReader *reader, const void *bytes, size_t size, Error *error);

/* A record of an unknown type comes with only `type` and `payload`. */
ReadStatus reader_next(RecordReader *reader, Record *record);

/* Where the next record starts, or the one that could not be read. */
size_t reader_offset(const RecordReader *reader);

/* Each gives false after the list's last value. */
bool packed_next_id(PackedList *list, uint32_t *id);
bool packed_next_edge(PackedList *list, uint32_t *caller, uint32_t *callee);
bool packed_next_node(PackedList *list, uint32_t *id, uint32_t *parent, uint32_t *method);
