#pragma once

#include "base/buffer.h"
#include "classfile/classfile.h"
#include "fingerprint/constants.h"

/* Appends the fingerprints of a class, whose lambdas are labelled, and of its members. Sets
 * `prints->failed` if out of memory. */
void write_class_prints(Buffer *prints, const ClassFile *class_file);

/* The fingerprint of the header that the class would have with these access flags. */
uint64_t class_header_hash(const ClassFile *class_file, Constants *constants, uint16_t access);
