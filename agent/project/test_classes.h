#pragma once

/* Tells test classes from production classes where both share a directory. */

#include "classfile/classfile.h"

typedef struct ClassAnswer ClassAnswer;

/* A class is test code if it, a supertype, or any class of the same source file's top-level class uses a
 * test framework. Those classes are read from `directory`. `cache` starts as NULL. */
bool is_test_class(const char *directory, Text class_name, ClassAnswer **cache);
void class_answers_release(ClassAnswer **cache);

/* Puts the path of a class's file into `path`, which has PATH_MAX bytes. */
bool class_file_path(const char *directory, Text class_name, char *path);
