#pragma once

/* The project's classes and methods by the names that the JVM knows them by. Safe on any thread. */

#include "base/cursor.h"

/* Both give false if there is no memory. A class that cannot be parsed has no supertypes. */
bool project_classes_add(Text class_name, Cursor class_bytes);
bool project_methods_add(Text class_name, Text name, Text descriptor, uint32_t id);

bool project_classes_have(Text class_name);

/* Classes that have been loaded from a dependency. One may be missing if there was no memory. */
void dependency_classes_add(Text class_name);
bool dependency_classes_have(Text class_name);

/* The direct supertypes, in the order in which the JVM looks for a field. Both keys are hash_text(name, 0).
 */
bool project_class_supertype(uint64_t class_key, uint32_t index, uint64_t *supertype_key);

/* The recorder's id, or 0 for a method that has no probe. */
uint32_t project_method_id(Text class_name, Text name, Text descriptor);
