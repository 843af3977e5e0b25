#pragma once

/* A choice of a Java array's elements, and their order. */

#include <jni.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t rank;
    jsize index;
} Pick;

/* By rank; equal ranks keep the array's order. */
void picks_sort(Pick *picks, size_t count);

/* Whether they are the whole of an array of this length, as it stands. */
bool picks_change_nothing(const Pick *picks, size_t count, jsize length);

/* A new ArrayList of the picked elements, or NULL. */
jobject picks_as_list(JNIEnv *jni, jobjectArray elements, const Pick *picks, size_t count);

/* Gives a mutable collection the contents of `list`. */
bool collection_refill(JNIEnv *jni, jobject collection, jobject list);
