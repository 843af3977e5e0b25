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
} Library;

/* Whether a subtype could inherit a field (with an empty descriptor) or a method with code from the class or
 * from one above it. True if one of them cannot be read. */
bool library_may_pass_on(Library *library, const char *class_name, Text name, Text descriptor);

void library_release(Library *library);
