#pragma once

/* The `include` and `exclude` options: package or class prefixes, split by ':'. */

#include "base/text.h"

/* A prefix ends at a package or class boundary, so com.acme does not match com.acmeware; one that ends
 * in '*' matches whatever follows. The name may have dots or slashes. The list may be NULL. */
bool prefixes_match(const char *list, Text class_name);

/* Whether the options leave a project class without probes. Test code needs no `include`. */
static inline bool prefixes_leave_out(const char *include, const char *exclude, Text class_name,
                                      bool is_test) {
    return prefixes_match(exclude, class_name) ||
           (include && !is_test && !prefixes_match(include, class_name));
}
