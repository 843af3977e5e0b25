#pragma once

/* Compares the dependencies of two JVMs by their contents and order, wherever they lie. */

#include "select/checkout/comparison.h"

/* The build tool's own, which changes with its plug-ins. */
bool jar_is_runners(const char *path);

/* Describes the first difference from the asker's, or gives NULL. The caller frees it. */
char *class_path_difference(const Comparison *comparison, const Checkout *checkout, const Jvm *recorded);
