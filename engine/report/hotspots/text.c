#include "model/metrics.h"
#include "report/hotspots/formats.h"
#include "support/human.h"
#include "support/terminal.h"

#include <stdlib.h>

static void print_hotspot(FILE *out, const Hotspots *hotspots, HotspotListKind kind, const Hotspot *hotspot) {
    double total_ns = (double)suite_total_cost(&hotspots->input->suite);
    fprintf(out, "  %9s %6s %12s  %s\n", human_duration(hotspot->time_ns).text,
            human_share((double)hotspot->time_ns, total_ns).text,
            human_plural(hotspot->tests.count, "test").text, printable(hotspot->name).text);
    char *remark = hotspot_remark(hotspots, kind, hotspot);
    if (*remark)
        fprintf(out, "%35s%s\n", "", printable(remark).text);
    free(remark);
}

static void print_list(FILE *out, const Hotspots *hotspots, HotspotListKind kind) {
    const HotspotList *list = &hotspots->lists[kind];
    if (list->count == 0) {
        fprintf(out, "\n%s: none found\n", hotspot_list_names[kind].title);
        return;
    }
    char *note = hotspots_note(hotspots, kind);
    fprintf(out, "\n%s\n%s\n", hotspot_list_names[kind].title, note);
    free(note);
    for (size_t i = 0; i < list->count; i++)
        print_hotspot(out, hotspots, kind, &list->all[i]);
    if (list->more_count > 0)
        fprintf(out, "  and %s more; --limit N shows them\n", human_count(list->more_count).text);
}

void hotspots_print(FILE *out, const Hotspots *hotspots) {
    char *headline = hotspots_headline(hotspots), *caveat = hotspots_caveat(hotspots);
    fprintf(out, "%s\n", headline);
    if (caveat)
        fprintf(out, "%s\n", caveat);
    free(headline);
    free(caveat);
    for (HotspotListKind kind = 0; kind < HOTSPOT_LIST_COUNT; kind++)
        print_list(out, hotspots, kind);
}
