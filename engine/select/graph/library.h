#pragma once

/* What the classes of the JDK and of the dependencies declare, read when first asked for. */

#include "select/checkout/checkout.h"

/* Start with `checkout` and `java_home` set; it borrows them. */
typedef struct {
    const Checkout *checkout;
    const char *java_home;
    NameTable names; /* indexed as `classes` is */
    struct LibraryClass **classes;
    size_t capacity;
    bool is_indexed;
    NameTable entries; /* the class files of all dependencies */
} Library;

/* Whether a subtype could inherit a field (with an empty descriptor) or a method with code from the class or
 * from one above it. True if one of them cannot be read. */
bool library_may_pass_on(Library *library, const char *class_name, Text name, Text descriptor);

/* Whether the part is a dependency that has this class file. */
bool library_part_has(Library *library, uint32_t part, const char *entry);

void library_release(Library *library);
