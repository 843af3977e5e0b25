#include "frameworks/common/order.h"

#include "base/hash.h"
#include "base/table.h"
#include "jvm/agent.h"

#include <pthread.h>

typedef struct {
    UT_hash_handle hh;
    uint64_t name_hash;
    uint32_t sight;
} Seen;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Seen *all_seen;
static uint32_t latest_sight;

static Seen *find_or_add(uint64_t name_hash) {
    Seen *seen;
    HASH_FIND(hh, all_seen, &name_hash, sizeof name_hash, seen);
    if (seen || !(seen = calloc(1, sizeof *seen)))
        return seen;
    seen->name_hash = name_hash;
    HASH_ADD(hh, all_seen, name_hash, sizeof name_hash, seen);
    if (table_added(seen))
        return seen;
    free(seen);
    return NULL;
}

/* Without memory a name keeps its usual place, after the reversed ones. */
static uint32_t sight_of(Text name, bool inside_class, bool anew) {
    if (!agent.options.reversed || name.length == 0)
        return 0;
    pthread_mutex_lock(&lock);
    Seen *seen = find_or_add(hash_text(name, inside_class));
    if (seen && (anew || !seen->sight))
        seen->sight = ++latest_sight;
    uint32_t sight = seen ? seen->sight : 0;
    pthread_mutex_unlock(&lock);
    return sight;
}

uint32_t order_first_sight(Text name, bool inside_class) {
    return sight_of(name, inside_class, false);
}

uint32_t order_sight_anew(Text name) {
    return sight_of(name, false, true);
}

uint32_t order_position(uint32_t rank, uint32_t sight) {
    const uint32_t after_all_sights = UINT32_C(1) << 31;
    return agent.options.reversed ? ~(rank == UNRANKED ? sight : after_all_sights | rank) : rank;
}
