#pragma once

/* Which of a plan's tests one run takes, and in what order. It depends on the plan alone, so the engine and
 * every JVM on every machine agree. */

#include "format/plan.h"

enum { MOST_SHARDS = 10000, UNRANKED = 0 };

/* Zeroed, it is the whole first tier: the plan's run lines and the tests that it does not name. */
typedef struct {
    bool rest;            /* the second tier: the skip lines */
    uint32_t shard;       /* from 0 */
    uint32_t shard_count; /* 0 if there are no shards */
} Portion;

/* Reads "K/N". The message says what is expected and does not name the option. */
bool portion_parse_shard(Portion *portion, const char *text, Error *error);

typedef struct {
    const Plan *plan;
    Portion portion;
    uint32_t *entry_shards;
    struct ScheduledClass *classes;
    uint32_t class_count;
    const Plan *amendments; /* after a run: what its JVMs did against the plan; or NULL */
} Schedule;

/* Borrows the plan. False if there is no memory. */
bool schedule_init(Schedule *schedule, const Plan *plan, Portion portion);
void schedule_release(Schedule *schedule);

/* Where a test belongs, or tests that must stay together. */
typedef struct {
    bool first_tier;
    uint32_t shard;
    uint32_t rank; /* lowest first; UNRANKED unless the plan lists it in this tier */
} Placement;

#define PLACEMENT_OF_NOTHING ((Placement){.shard = UINT32_MAX})

Placement schedule_place(const Schedule *schedule, Text test);
Placement placement_join(Placement a, Placement b);
bool schedule_takes(const Schedule *schedule, Placement placement);

/* The rank of the first test that this run takes from a class's outermost class. */
uint32_t schedule_class_rank(const Schedule *schedule, Text class_name);

/* The lower of two ranks, leaving UNRANKED out. */
uint32_t rank_of_first(uint32_t a, uint32_t b);

/* com.acme.CartTest#total and com.acme.CartTest$Empty#total give com.acme.CartTest. */
Text outermost_class_of(Text name);
