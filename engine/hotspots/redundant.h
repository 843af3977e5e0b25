#pragma once

#include "hotspots/list.h"
#include "model/suite.h"

/* The tests that are slower than the mean and that the others cover, even with all of them left out. Sets
 * `saved_ns` to what leaving them out saves. */
HotspotList find_redundant_tests(const Suite *suite, size_t limit, int64_t *saved_ns);
