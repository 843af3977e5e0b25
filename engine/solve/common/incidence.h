#pragma once

/* Many ascending lists of ids in one block: each test's requirements, or each requirement's tests. */

#include "model/suite.h"

typedef struct {
    size_t *starts; /* count + 1 offsets into ids */
    uint32_t *ids;
    uint32_t count;
} Incidence;

/* Lends one list. */
static inline IdSet incidence_list(const Incidence *incidence, uint32_t index) {
    size_t start = incidence->starts[index];
    return (IdSet){incidence->ids + start, (uint32_t)(incidence->starts[index + 1] - start)};
}

/* For each id below `id_count`, the lists that hold it. */
Incidence incidence_transpose(const Incidence *incidence, uint32_t id_count);
void incidence_release(Incidence *incidence);
