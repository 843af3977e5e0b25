#pragma once

/* What annotations say about a test. A class has those of its supertypes too, and an annotation may be
 * composed of others. Every function takes NULL. */

#include <jni.h>
#include <stdbool.h>

/* Whether a class declares an order for its methods or nested classes. That binds all inside it. */
bool class_declares_order(JNIEnv *jni, jclass type);

/* Whether a class or a method has Jupiter's @Order. */
bool has_order_annotation(JNIEnv *jni, jobject class_or_method);

/* Whether it has the marker among its JUnit 4 categories. */
bool has_marker_category(JNIEnv *jni, jobject class_or_method);
bool description_has_marker(JNIEnv *jni, jobject description);
