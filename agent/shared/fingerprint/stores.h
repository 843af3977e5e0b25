#pragma once

/* Finds the fields in which a method may leave a value for later: those that it assigns, and those that
 * hold an array, collection or other holder that it may fill. */

#include "classfile/classfile.h"

typedef void StoreVisitor(MemberRef field, bool is_static, void *context);

/* A field may be visited more than once. */
void stores_walk(const ClassFile *class_file, const Code *code, StoreVisitor *visit, void *context);
