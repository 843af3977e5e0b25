#include "hotspots/list.h"

#include "os/os.h"
#include "support/memory.h"

#include <stdlib.h>

Hotspot *hotspot_add(HotspotList *list, const char *name) {
    RESERVE(list->all, list->capacity, list->count + 1);
    list->all[list->count] = (Hotspot){.name = copy_string(name)};
    return &list->all[list->count++];
}

static void hotspot_release(Hotspot *hotspot) {
    free(hotspot->name);
    free(hotspot->because);
    id_set_release(&hotspot->tests);
    id_list_release(&hotspot->stand_ins);
}

static int compare_costliest_first(const void *left, const void *right, void *context) {
    const Hotspot *all = context;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return all[a].time_ns != all[b].time_ns ? (all[a].time_ns < all[b].time_ns ? 1 : -1) : (a > b) - (a < b);
}

void hotspot_list_finish(HotspotList *list, size_t limit) {
    uint32_t *order = NEW_ARRAY(uint32_t, list->count);
    for (uint32_t i = 0; i < list->count; i++)
        order[i] = i;
    os_sort(order, list->count, sizeof *order, compare_costliest_first, list->all);
    size_t count = list->count < limit ? list->count : limit;
    Hotspot *kept = NEW_ARRAY(Hotspot, count);
    for (size_t i = 0; i < list->count; i++) {
        if (i < count)
            kept[i] = list->all[order[i]];
        else
            hotspot_release(&list->all[order[i]]);
    }
    free(order);
    free(list->all);
    *list = (HotspotList){kept, count, count, list->more_count + list->count - count, list->is_partial};
}

void hotspot_list_release(HotspotList *list) {
    for (size_t i = 0; i < list->count; i++)
        hotspot_release(&list->all[i]);
    free(list->all);
    *list = (HotspotList){0};
}
