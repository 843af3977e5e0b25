#pragma once

/* What lies in the dependencies, and which packages their classes name. Names have slashes. */

#include "classfile/classfile.h"
#include "support/name_table.h"

typedef struct {
    const char *path;
    NameTable packages;
    NameTable classes; /* their files, without a release's prefix */
    NameTable files;   /* and directories; no class, and none whose contents the outline covers */
    NameTable named;   /* packages; only after jars_find_named */
    bool serves_jdk;   /* it offers a service that the JDK may load */
    bool is_unreadable, has_named;
} JarContents;

/* Each jar is read once. Starts zeroed. */
typedef struct {
    NameTable paths;
    JarContents **all;
    size_t capacity;
} Jars;

JarContents *jars_open(Jars *jars, const char *path);
void jars_release(Jars *jars);

/* Unpacks all their classes, which takes a while. */
void jars_find_named(JarContents **jars, size_t count);

/* Adds the package of each class that the class file names: in code, a declaration or a string. */
void class_add_named_packages(const ClassFile *class_file, NameTable *packages);
