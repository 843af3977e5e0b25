#pragma once

/* What a method's calls mean for the probe that it needs. */

#include "classfile/classfile.h"

/* False if nothing that it calls can come back to project code. Such a method needs no exit probe. */
bool code_may_call_back(const ClassFile *class_file, const Member *method, const Code *code);

/* Whether it hands a constructor to other code, as `Cart::new` does. If that constructor's super(...)
 * throws and the other code catches it, no probe runs on the way. */
bool code_refers_to_constructor(const ClassFile *class_file, const Code *code);
