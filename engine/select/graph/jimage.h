#pragma once

#include "base/buffer.h"

/* Reads a class, such as java/util/List, from the `lib/modules` file of a JDK from 9 on. False if it is not
 * there, or is stored compressed. */
bool jimage_read_class(const char *path, Text internal_name, Buffer *contents);
