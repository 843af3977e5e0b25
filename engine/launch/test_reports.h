#pragma once

/* The XML reports that Maven and Gradle write: a witness of tests that ran without the agent. */

#include "support/name_table.h"

typedef struct {
    char *module;    /* relative to the search's root */
    char *directory; /* likewise */
    uint32_t tests;  /* without the skipped ones */
} UnseenReports;

/* The report directories under `root`, written since `since_ns`, that hold tests and name none of the
 * `seen_classes`. Returns their count. */
size_t test_reports_unseen(const char *root, int64_t since_ns, const NameTable *seen_classes,
                           UnseenReports **found);
void unseen_reports_free(UnseenReports *found, size_t count);
