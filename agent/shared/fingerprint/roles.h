#pragma once

/* What frameworks make of a declaration, judged by its annotations. */

#include "classfile/classfile.h"

/* Each gives the access flags with the PRINT_ flags of fingerprint_records.h. */
uint32_t class_flags(const ClassFile *class_file);
uint32_t method_flags(const ClassFile *class_file, const Member *method);
