#pragma once

/* Finds the fields in which a method may leave a value for later: those that it assigns, and those that
 * hold an array, collection or other holder that it may fill. Objects are told apart by their types. */

#include "classfile/classfile.h"

typedef void StoreVisitor(MemberRef field, void *context);

typedef enum { STATIC_STORES, ALL_STORES } StoreScope;

/* A field may be visited more than once. */
void stores_walk(const ClassFile *class_file, const Member *method, StoreScope scope, StoreVisitor *visit,
                 void *context);

/* Whether a method with this descriptor may hand out a collection for its caller to fill. */
bool is_collection_getter(Text descriptor);
