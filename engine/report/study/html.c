#include "os/embed.h"
#include "report/study/formats.h"
#include "report/study/plots.h"
#include "report/study/tables.h"
#include "support/template.h"

EMBED_FILE(study_template, "engine/report/study/study.html");

static void write_table(FILE *out, const StudyTable *table) {
    fprintf(out, "<h2 id=\"%s\">%s</h2>\n", table->id, table->title);
    if (table->note)
        fprintf(out, "<p>%s</p>\n", table->note);
    fputs("<div class=\"scroll\"><table>\n", out);
    for (size_t i = 0, marked = 0; i < table->cell_count; i++) {
        size_t column = i % table->column_count;
        const char *tag = i < table->column_count ? "th" : "td";
        fprintf(out, "%s<%s%s>", column == 0 ? "<tr>" : "", tag,
                column < table->text_columns ? "" : " class=\"number\"");
        bool wins = marked < table->winners.count && table->winners.ids[marked] == i;
        marked += wins;
        fputs(wins ? "<mark>" : "", out);
        html_write_text(out, table->cells[i]);
        fprintf(out, "%s</%s>%s", wins ? "</mark>" : "", tag,
                column + 1 == table->column_count ? "</tr>\n" : "");
    }
    fputs("</table></div>\n", out);
}

static void write_table_named(FILE *out, const Study *study, Text id) {
    StudyTable table;
    for (size_t i = 0; study_table_at(study, i, &table); i++) {
        if (text_is(id, table.id) && table.cell_count > table.column_count)
            write_table(out, &table);
        study_table_release(&table);
    }
}

static void fill(FILE *out, Text slot, void *context) {
    const Study *study = context;
    write_table_named(out, study, slot);
    if (text_is(slot, "curves"))
        plot_curves(out, study);
    for (Task task = TASK_REDUCE; text_is(slot, "boxes") && task <= TASK_PRIORITIZE; task++)
        plot_run_times(out, study, task);
    for (Measure measure = MEASURE_RFFT; measure <= MEASURE_CE; measure++) {
        if (text_is(slot, "trees"))
            plot_tree(out, study, measure);
        if (text_is(slot, measure_names[measure].key))
            plot_scatter(out, study, measure);
    }
}

void study_write_html(FILE *out, const Study *study) {
    template_write(out, study_template, fill, (void *)study);
}
