#pragma once

/* How a class file's names appear in a recording. */

#include "base/buffer.h"
#include "classfile/classfile.h"

/* Compilers number lambda bodies through the whole class, so one new lambda renames all later ones.
 * This sets their labels to a count among those of the same method name and parameters. False if out of
 * memory. */
bool classfile_label_lambdas(ClassFile *class_file);

/* Bridges, accessors and other tools' helpers: they get no probe and are in no recording. */
bool method_is_transparent(const Member *method);

/* Turns the JVM's modified UTF-8 into UTF-8. */
void append_java_text(Buffer *out, Text modified_utf8);

/* The same, with dots for slashes. */
void append_class_name(Buffer *out, Text internal_name);

/* Steps through the parameter types of a method descriptor, which `rest` starts as. */
bool descriptor_next_parameter(Text *rest, Text *type);
