#pragma once

/* Reads a StackMapTable as whole frames and writes one back (JVM specification, 4.7.4). */

#include "rewrite/pool_builder.h"

enum {
    ITEM_TOP,
    ITEM_INTEGER,
    ITEM_FLOAT,
    ITEM_DOUBLE,
    ITEM_LONG,
    ITEM_NULL,
    ITEM_UNINITIALIZED_THIS,
    ITEM_OBJECT,
    ITEM_UNINITIALIZED,
};

enum { FIRST_VERSION_WITH_FRAMES = 50 };

typedef struct {
    uint8_t tag;
    uint16_t value; /* a class constant, or the offset of a `new` */
} FrameItem;

/* A long or a double is one item. */
typedef struct {
    FrameItem *items;
    uint32_t count;
    uint32_t capacity;
} FrameItems;

typedef struct {
    uint32_t offset;
    FrameItems locals;
    FrameItems stack;
} Frame;

typedef struct {
    Frame frame;
    Cursor in;
    uint32_t left;
    bool started;
} FrameReader;

/* The method that is being rewritten. */
typedef struct {
    const ClassFile *class_file;
    const Member *method;
    Code code;
    PoolBuilder *pool;
} MethodContext;

static inline bool method_needs_frames(const MethodContext *context) {
    return context->class_file->major_version >= FIRST_VERSION_WITH_FRAMES;
}

/* `frame` starts as the method's implicit first frame. Close the reader whatever happens; after the last
 * frame, or a failure to open, `in.failed` tells whether all was well. */
void frame_reader_open(FrameReader *reader, const MethodContext *context);
bool frame_reader_next(FrameReader *reader);
void frame_reader_close(FrameReader *reader);

typedef struct {
    Buffer frames;
    Buffer locals, previous_locals;
    uint32_t count;
    uint32_t next_offset;
} FrameWriter;

/* Locals that the rewriter adds, from slot `first_slot` on. */
typedef struct {
    uint32_t first_slot;
    const FrameItem *items;
    uint32_t count;
} AddedLocals;

/* Frames must come in rising order of offset. */
void frame_writer_add(FrameWriter *writer, const Frame *frame, AddedLocals added);
void frame_writer_release(FrameWriter *writer);
