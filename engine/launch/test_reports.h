#pragma once

/* The XML reports that Maven and Gradle write: a witness of tests that ran without the agent. */

#include "support/name_table.h"

typedef struct {
    char *module;    /* relative to the search's root */
    char *directory; /* likewise */
    uint32_t tests;  /* without the skipped ones */
} UnseenReports;

typedef struct {
    UnseenReports *unseen; /* the directories that hold tests and name no class that the agent saw */
    size_t unseen_count, capacity;
    size_t seen_cases; /* what the others count as tests, without the skipped ones */
} TestReports;

/* The reports under `root` that were written since `since_ns`. */
TestReports test_reports_read(const char *root, int64_t since_ns, const NameTable *seen_classes);
void test_reports_release(TestReports *reports);
