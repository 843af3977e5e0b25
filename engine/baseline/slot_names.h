#pragma once

/* Which slot a JVM belongs to: a name of its module, a dash, and a digest of what holds for all its tests.
 * The caller frees each result. */

#include "model/recording.h"

/* With the dash. `directory` is from the checkout's top, and `task` is Gradle's or empty. */
char *module_prefix(const char *directory, const char *task);

/* That of a slot's path. */
char *module_prefix_of_slot(const char *slot);

/* NULL if the JVM did not record its settings. */
char *slot_name(const Jvm *jvm);

/* For people: its Gradle task, or else its directory in the checkout. */
char *module_label(const Jvm *jvm);

/* In words, what gives a JVM another slot than `other`, which is of the same module. */
char *slot_difference(const Jvm *jvm, const Jvm *other);
