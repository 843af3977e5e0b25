#pragma once

/* The tables that the text and the page both show. */

#include "study/study.h"

typedef struct {
    const char *id, *title, *note;
    uint32_t text_columns; /* those after them hold numbers */
    uint32_t column_count;
    char **cells; /* row after row, the header first; a table that is only a header is not shown */
    size_t cell_count, capacity;
    IdList winners; /* the cells that are the best of their column */
} StudyTable;

/* False after the last table. */
bool study_table_at(const Study *study, size_t index, StudyTable *table);
void study_table_release(StudyTable *table);
