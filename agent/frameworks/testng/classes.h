#pragma once

/* Which TestNG classes declare an order, by priorities or dependencies, and which depend on each other. */

#include "base/buffer.h"

#include <jni.h>

typedef struct {
    uint64_t name_hash;
    bool ordered;
    uint32_t unit; /* the index of a class; the same for all that dependencies join */
} TestNgClass;

/* Starts zeroed. Add the methods, then link, then ask. */
typedef struct {
    Buffer classes;        /* of TestNgClass */
    Buffer method_classes; /* of uint32_t */
    Buffer mentions, names;
} TestNgClasses;

bool testng_classes_add(JNIEnv *jni, TestNgClasses *classes, jobject method);
void testng_classes_link(TestNgClasses *classes);
void testng_classes_release(TestNgClasses *classes);

/* By the order in which the methods were added. */
const TestNgClass *testng_class_of_method(const TestNgClasses *classes, size_t method);

/* NULL after the last. */
const TestNgClass *testng_class_at(const TestNgClasses *classes, size_t index);
