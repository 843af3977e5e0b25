#pragma once

/* Names for Cucumber's scenarios. Its display names follow a setting and number an outline's rows, so a new
 * row would take an old one's name. These come from the feature itself. */

#include "frameworks/common/label.h"

#include <jni.h>

/* The scenario or row that a descriptor runs; NULL if it is not Cucumber's. */
jobject cucumber_pickle(JNIEnv *jni, jobject descriptor);

/* Appends the file and the scenario to the label's name, which is empty or holds the suite's class. */
bool cucumber_label(JNIEnv *jni, jobject descriptor, jobject pickle, Label *label);
