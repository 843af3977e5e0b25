#pragma once

/* Names for tests on the JUnit Platform that are no methods, as Cucumber's, Kotest's and ArchUnit's. Such a
 * name is the class around the test, then the groups down to it. Unique ids would not do: they hold line
 * numbers and positions, which unrelated edits change. */

#include "frameworks/common/label.h"

#include <jni.h>

/* Finds the names that several tests below a root would share. Call it before any of them is dropped. */
void methodless_survey(JNIEnv *jni, jobject root);

bool methodless_label(JNIEnv *jni, jobject descriptor, Label *label);
