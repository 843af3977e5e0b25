#include "report/page/page.h"

#include "os/embed.h"
#include "report/page/tree_data.h"
#include "support/json.h"
#include "support/template.h"

#define ASSETS "engine/report/page/assets/"
EMBED_FILE(report_template, ASSETS "page.html");
EMBED_FILE(report_style, ASSETS "page.css");
EMBED_FILE(report_dom_script, ASSETS "dom.js");
EMBED_FILE(report_address_script, ASSETS "address.js");
EMBED_FILE(report_charts_script, ASSETS "charts.js");
EMBED_FILE(report_tree_script, ASSETS "tree.js");
EMBED_FILE(report_call_tree_script, ASSETS "call_tree.js");
EMBED_FILE(report_links_script, ASSETS "links.js");
EMBED_FILE(report_summary_script, ASSETS "summary.js");
EMBED_FILE(report_changes_script, ASSETS "changes.js");
EMBED_FILE(report_icicle_script, ASSETS "icicle.js");
EMBED_FILE(report_tree_view_script, ASSETS "tree_view.js");
EMBED_FILE(report_test_table_script, ASSETS "test_table.js");
EMBED_FILE(report_hotspots_script, ASSETS "hotspots.js");
EMBED_FILE(report_main_script, ASSETS "main.js");

static void write_scripts(FILE *out) {
    const char *const scripts[] = {report_dom_script,       report_address_script,    report_charts_script,
                                   report_tree_script,      report_call_tree_script,  report_links_script,
                                   report_summary_script,   report_changes_script,    report_icicle_script,
                                   report_tree_view_script, report_test_table_script, report_hotspots_script,
                                   report_main_script};
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
        fprintf(out, "%s\n", scripts[i]);
}

static void fill_slot(FILE *out, Text slot, void *context) {
    const Page *page = context;
    if (text_is(slot, "style"))
        fputs(report_style, out);
    else if (text_is(slot, "script"))
        write_scripts(out);
    else if (text_is(slot, "data"))
        json_print_in_html(out, page_data(page));
    else if (text_is(slot, "tree"))
        tree_data_write(out, nights_new(page->nights));
}

void page_write(FILE *out, const Page *page) {
    Page context = *page;
    template_write(out, report_template, fill_slot, &context);
}
