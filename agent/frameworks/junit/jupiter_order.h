#pragma once

/* The order that a class on the JUnit Platform relies on: by its annotations, or by the default orderers
 * that Jupiter's configuration has chosen. */

#include <jni.h>
#include <stdbool.h>
#include <stdint.h>

/* SCOPE_ORDERED and SCOPE_CHAINED, for a class's descriptor. */
uint32_t class_order_flags(JNIEnv *jni, jobject descriptor);

/* Whether the descriptor is Jupiter's root, and an orderer has put its classes in sequence. */
bool jupiter_orders_classes(JNIEnv *jni, jobject descriptor);
