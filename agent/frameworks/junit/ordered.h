#pragma once

#include <jni.h>
#include <stdbool.h>

/* Whether a test class declares an order for its methods: itself, through a supertype or a composed
 * annotation. An ordered class binds its nested classes too. Takes NULL. */
bool class_declares_order(JNIEnv *jni, jclass type);
