#include "report/study/formats.h"
#include "report/study/tables.h"
#include "support/memory.h"
#include "support/terminal.h"

#include <stdlib.h>

/* In characters, not bytes. */
static int width_of(const char *utf8) {
    int width = 0;
    for (; *utf8; utf8++)
        width += (*utf8 & 0xc0) != 0x80;
    return width;
}

static void write_table(FILE *out, StudyTable *table) {
    int *widths = NEW_ARRAY(int, table->column_count);
    for (size_t i = 0; i < table->cell_count; i++) {
        char *cell = printable_copy(table->cells[i]);
        free(table->cells[i]);
        table->cells[i] = cell;
        if (width_of(cell) > widths[i % table->column_count])
            widths[i % table->column_count] = width_of(cell);
    }
    for (size_t i = 0; i < table->cell_count; i++) {
        size_t column = i % table->column_count;
        bool last = column + 1 == table->column_count, text = column < table->text_columns;
        int padding = widths[column] - width_of(table->cells[i]);
        fprintf(out, "  %*s%s%*s%s", text ? 0 : padding, "", table->cells[i], text && !last ? padding : 0, "",
                last ? "\n" : "");
    }
    free(widths);
}

void study_write_text(FILE *out, const Study *study) {
    StudyTable table;
    for (size_t i = 0; study_table_at(study, i, &table); i++) {
        if (table.cell_count > table.column_count) {
            fprintf(out, "%s%s\n", i ? "\n" : "", table.title);
            if (table.note)
                fprintf(out, "%s\n", table.note);
            write_table(out, &table);
        }
        study_table_release(&table);
    }
}
