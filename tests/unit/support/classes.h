#pragma once

/* Class files for tests, of a class app/Sample. */

#include "base/buffer.h"
#include "classfile/classfile.h"

/* Constants that bytecode may name. */
enum {
    SAMPLE_CALL = 8 /* static app/Sample.other()V */,
    SAMPLE_SUPER_INIT = 11 /* java/lang/Object.<init>()V */
};

typedef struct {
    const char *name, *descriptor;
    uint16_t access;
    uint16_t frame_count;
    Text code; /* none for an abstract or native method */
    Text handlers;
    Text frames;
} SampleMethod;

#define BYTES(...)                                                                                           \
    ((Text){(const char *)(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

typedef struct {
    Buffer bytes;
    ClassFile parsed;
} SampleClass;

/* Each method has four locals and four stack slots. */
SampleClass sample_class(uint16_t version, const SampleMethod *methods, uint16_t count);
void sample_class_release(SampleClass *sample);
