#include "solve/common/incidence.h"

#include "support/memory.h"

#include <stdlib.h>

Incidence incidence_transpose(const Incidence *incidence, uint32_t id_count) {
    size_t entries = incidence->starts[incidence->count];
    Incidence result = {NEW_ARRAY(size_t, (size_t)id_count + 1), NEW_ARRAY(uint32_t, entries), id_count};
    for (size_t i = 0; i < entries; i++)
        result.starts[incidence->ids[i]]++;
    for (uint32_t id = 0; id < id_count; id++)
        result.starts[id + 1] += result.starts[id];

    /* Filling from the back moves each offset from its list's end to its start. */
    for (uint32_t index = incidence->count; index-- > 0;) {
        IdSet list = incidence_list(incidence, index);
        for (uint32_t i = 0; i < list.count; i++)
            result.ids[--result.starts[list.ids[i]]] = index;
    }
    return result;
}

void incidence_release(Incidence *incidence) {
    free(incidence->starts);
    free(incidence->ids);
    *incidence = (Incidence){0};
}
