#include "format/schedule.h"

#include "base/hash.h"

#include <stdlib.h>

/* An outermost class that has entries in the tier. */
typedef struct ScheduledClass {
    Text name;
    uint32_t first, count; /* among the sorted members */
    int64_t tests_ns, setup_ns;
    bool ordered;
    uint32_t context; /* the number of a shared cost, or 0 */
    uint32_t shard;   /* of its first entry; its unnamed tests go there too */
    uint32_t rank;
} ScheduledClass;

typedef struct {
    Text class_name;
    uint32_t entry;
    int64_t cost_ns;
} Member;

/* The classes that use one context. */
typedef struct {
    int64_t classes_ns, cost_ns;
    bool whole; /* they go to one shard */
    uint32_t shard;
} Group;

/* What goes to one shard: a class, one test of a large class, or a whole group, which lists no members. */
typedef struct {
    uint32_t first, count;
    int64_t cost_ns, setup_ns;
    uint32_t class_index; /* the number of classes, for a group */
    uint32_t context;
} Piece;

/* A class is split once it exceeds this part of an even shard; smaller pieces balance well enough. */
enum { SPLIT_ABOVE_ONE_IN = 4 };

bool portion_parse_shard(Portion *portion, const char *text, Error *error) {
    char *slash, *end = NULL;
    unsigned long number = strtoul(text, &slash, 10);
    unsigned long count = *slash == '/' ? strtoul(slash + 1, &end, 10) : 0;
    if (text[strspn(text, "0123456789/")] || !end || *end || number < 1 || number > count ||
        count > MOST_SHARDS)
        return error_set(error, "needs K/N, such as 2/4, with K from 1 to N and N at most %d, not '%s'",
                         MOST_SHARDS, text);
    portion->shard = (uint32_t)number - 1;
    portion->shard_count = (uint32_t)count;
    return true;
}

Text outermost_class_of(Text name) {
    size_t length = 0;
    for (; length < name.length && name.chars[length] != '#'; length++)
        if (name.chars[length] == '$' && length > 0 && name.chars[length - 1] != '.')
            break;
    return (Text){name.chars, length};
}

static int compare_text(Text a, Text b) {
    int order = memcmp(a.chars, b.chars, a.length < b.length ? a.length : b.length);
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static int compare_members(const void *left, const void *right) {
    const Member *a = left, *b = right;
    int order = compare_text(a->class_name, b->class_name);
    return order ? order : (a->entry > b->entry) - (a->entry < b->entry);
}

static int compare_name_with_class(const void *name, const void *class) {
    return compare_text(*(const Text *)name, ((const ScheduledClass *)class)->name);
}

static int compare_pieces(const void *left, const void *right) {
    const Piece *a = left, *b = right;
    int64_t a_ns = a->cost_ns + a->setup_ns, b_ns = b->cost_ns + b->setup_ns;
    return a_ns != b_ns ? (a_ns < b_ns) - (a_ns > b_ns) : (a->first > b->first) - (a->first < b->first);
}

static ScheduledClass *find_class(const Schedule *schedule, Text name) {
    Text outermost = outermost_class_of(name);
    return bsearch(&outermost, schedule->classes, schedule->class_count, sizeof(ScheduledClass),
                   compare_name_with_class);
}

/* The mean stands in for a missing cost, so a plan without any is balanced by count. */
static int64_t usual_cost_ns(const Plan *plan) {
    double sum = 0, count = 0;
    for (uint32_t i = 0; i < plan->tests.count; i++) {
        if (plan->tests.entries[i].cost_ns != PLAN_COST_UNKNOWN) {
            sum += (double)plan->tests.entries[i].cost_ns;
            count++;
        }
    }
    return count > 0 ? (int64_t)(sum / count) : 0;
}

static uint32_t list_members(const Schedule *schedule, Member *members) {
    const Plan *plan = schedule->plan;
    int64_t usual_ns = usual_cost_ns(plan), most_ns = INT64_MAX / 4 / (plan->tests.count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->tests.count; i++) {
        const PlanEntry *entry = &plan->tests.entries[i];
        int64_t ns = entry->cost_ns == PLAN_COST_UNKNOWN ? usual_ns : entry->cost_ns;
        if (entry->run != schedule->portion.rest)
            members[count++] =
                (Member){outermost_class_of(text_of(entry->name)), i, ns < most_ns ? ns + 1 : most_ns};
    }
    qsort(members, count, sizeof *members, compare_members);
    return count;
}

static void list_classes(Schedule *schedule, const Member *members, uint32_t member_count) {
    for (uint32_t i = 0; i < member_count; i++) {
        if (i == 0 || !text_equal(members[i].class_name, members[i - 1].class_name))
            schedule->classes[schedule->class_count++] =
                (ScheduledClass){.name = members[i].class_name, .first = i};
        ScheduledClass *class = &schedule->classes[schedule->class_count - 1];
        class->count++;
        class->tests_ns += members[i].cost_ns;
    }
    const Plan *plan = schedule->plan;
    int64_t most_ns = INT64_MAX / 4 / (schedule->class_count + 1);
    for (uint32_t i = 0; i < schedule->class_count; i++) {
        int64_t ns = plan_setup_ns(plan, schedule->classes[i].name);
        schedule->classes[i].setup_ns = ns < most_ns ? ns : most_ns;
    }
    for (uint32_t i = 0; i < plan->note_count; i++) {
        bool says_ordered = strcmp(plan->notes[i].key, "ordered") == 0;
        ScheduledClass *class = says_ordered ? find_class(schedule, text_of(plan->notes[i].value)) : NULL;
        if (class)
            class->ordered = true;
        const char *value = plan->notes[i].value, *space = strchr(value, ' ');
        bool says_context = space && strcmp(plan->notes[i].key, "context") == 0;
        if (says_context && (class = find_class(schedule, text_of(space + 1))))
            class->context = plan_next_need(plan, &value);
    }
}

/* The work of spreading pieces over shards. */
typedef struct {
    Schedule *schedule;
    const Member *members;
    Group *groups; /* by context; the first holds the classes that have none */
    uint32_t group_count;
    Piece *pieces;
    uint32_t piece_count;
    int64_t *loads;              /* by shard */
    bool *has_class, *has_group; /* by class or group, then by shard */
} Sharding;

/* Returns an even shard's time. A group is split only if it exceeds that, and its tests outweigh its context.
 */
static int64_t weigh_groups(Sharding *sharding) {
    const Schedule *schedule = sharding->schedule;
    int64_t total_ns = 0, most_ns = INT64_MAX / 4 / sharding->group_count;
    for (const ScheduledClass *class = schedule->classes; class < schedule->classes + schedule->class_count;
         class ++)
        sharding->groups[class->context].classes_ns += class->tests_ns + class->setup_ns;
    for (uint32_t i = 0; i < sharding->group_count; i++) {
        Group *group = &sharding->groups[i];
        if (i > 0 && group->classes_ns > 0)
            group->cost_ns = schedule->plan->shared_ns[i] < most_ns ? schedule->plan->shared_ns[i] : most_ns;
        total_ns += group->classes_ns + group->cost_ns;
    }
    int64_t even_ns = total_ns / schedule->portion.shard_count;
    for (Group *group = sharding->groups + 1; group < sharding->groups + sharding->group_count; group++)
        group->whole = group->classes_ns > 0 &&
                       (group->classes_ns + group->cost_ns <= even_ns || group->classes_ns <= group->cost_ns);
    return even_ns;
}

static void list_pieces(Sharding *sharding) {
    const Schedule *schedule = sharding->schedule;
    int64_t large_ns = weigh_groups(sharding) / SPLIT_ABOVE_ONE_IN;
    Piece *next = sharding->pieces;
    for (uint32_t i = 0; i < sharding->group_count; i++)
        if (sharding->groups[i].whole)
            *next++ = (Piece){
                UINT32_MAX - i,        0, sharding->groups[i].classes_ns + sharding->groups[i].cost_ns, 0,
                schedule->class_count, i};
    for (uint32_t i = 0; i < schedule->class_count; i++) {
        const ScheduledClass *class = &schedule->classes[i];
        if (sharding->groups[class->context].whole)
            continue;
        if (class->ordered || class->tests_ns <= large_ns || class->tests_ns <= class->setup_ns)
            *next++ =
                (Piece){class->first, class->count, class->tests_ns, class->setup_ns, i, class->context};
        else
            for (uint32_t j = class->first; j < class->first + class->count; j++)
                *next++ = (Piece){j, 1, sharding->members[j].cost_ns, class->setup_ns, i, class->context};
    }
    sharding->piece_count = (uint32_t)(next - sharding->pieces);
    qsort(sharding->pieces, sharding->piece_count, sizeof *next, compare_pieces);
}

/* Each shard that has a piece of a class, or of a split group, pays the set-up or the context once. */
static uint32_t place_piece(Sharding *sharding, Piece piece) {
    uint32_t shard_count = sharding->schedule->portion.shard_count, best = 0;
    bool *has_class = &sharding->has_class[(size_t)piece.class_index * shard_count];
    bool *has_group = &sharding->has_group[(size_t)piece.context * shard_count];
    Group *group = &sharding->groups[piece.context];
    int64_t best_load = INT64_MAX;
    for (uint32_t shard = 0; shard < shard_count; shard++) {
        int64_t load = sharding->loads[shard] + piece.cost_ns + (has_class[shard] ? 0 : piece.setup_ns) +
                       (has_group[shard] || group->whole ? 0 : group->cost_ns);
        if (load < best_load) {
            best = shard;
            best_load = load;
        }
    }
    sharding->loads[best] = best_load;
    has_class[best] = has_group[best] = true;
    return group->shard = best;
}

static void send_members(const Sharding *sharding, uint32_t first, uint32_t count, uint32_t shard) {
    for (uint32_t i = first; i < first + count; i++)
        sharding->schedule->entry_shards[sharding->members[i].entry] = shard;
}

/* Longest first, each to the shard where it ends soonest. */
static void place_pieces(Sharding *sharding) {
    const Schedule *schedule = sharding->schedule;
    list_pieces(sharding);
    for (const Piece *piece = sharding->pieces; piece < sharding->pieces + sharding->piece_count; piece++)
        send_members(sharding, piece->first, piece->count, place_piece(sharding, *piece));
    for (const ScheduledClass *class = schedule->classes; class < schedule->classes + schedule->class_count;
         class ++)
        if (sharding->groups[class->context].whole)
            send_members(sharding, class->first, class->count, sharding->groups[class->context].shard);
}

static bool assign_shards(Schedule *schedule, const Member *members, uint32_t member_count) {
    uint32_t shard_count = schedule->portion.shard_count, group_count = 1;
    for (uint32_t i = 0; i < schedule->class_count; i++)
        if (schedule->classes[i].context >= group_count)
            group_count = schedule->classes[i].context + 1;
    Sharding sharding = {.schedule = schedule,
                         .members = members,
                         .groups = calloc(group_count, sizeof(Group)),
                         .group_count = group_count,
                         .pieces = calloc(member_count + 1, sizeof(Piece)),
                         .loads = calloc(shard_count, sizeof(int64_t)),
                         .has_class = calloc(schedule->class_count + 1, shard_count * sizeof(bool)),
                         .has_group = calloc(group_count, shard_count * sizeof(bool))};
    bool allocated =
        sharding.groups && sharding.pieces && sharding.loads && sharding.has_class && sharding.has_group;
    if (allocated)
        place_pieces(&sharding);
    free(sharding.groups);
    free(sharding.pieces);
    free(sharding.loads);
    free(sharding.has_class);
    free(sharding.has_group);
    return allocated;
}

static void rank_classes(Schedule *schedule, const Member *members) {
    for (uint32_t i = 0; i < schedule->class_count; i++) {
        ScheduledClass *class = &schedule->classes[i];
        class->shard = schedule->entry_shards[members[class->first].entry];
        for (uint32_t j = class->first; j < class->first + class->count; j++)
            if (schedule->entry_shards[members[j].entry] == schedule->portion.shard)
                class->rank = rank_of_first(class->rank, members[j].entry + 1);
    }
}

bool schedule_init(Schedule *schedule, const Plan *plan, Portion portion) {
    size_t room = plan->tests.count + 1;
    *schedule = (Schedule){.plan = plan,
                           .portion = portion,
                           .entry_shards = calloc(room, sizeof(uint32_t)),
                           .classes = calloc(room, sizeof(ScheduledClass))};
    Member *members = calloc(room, sizeof *members);
    bool ready = members && schedule->entry_shards && schedule->classes;
    if (ready) {
        uint32_t member_count = list_members(schedule, members);
        list_classes(schedule, members, member_count);
        ready = portion.shard_count == 0 || assign_shards(schedule, members, member_count);
    }
    if (ready)
        rank_classes(schedule, members);
    else
        schedule_release(schedule);
    free(members);
    return ready;
}

void schedule_release(Schedule *schedule) {
    free(schedule->entry_shards);
    free(schedule->classes);
    *schedule = (Schedule){0};
}

static uint32_t shard_of_class(const Schedule *schedule, Text test) {
    if (schedule->portion.shard_count == 0)
        return 0;
    const ScheduledClass *class = find_class(schedule, test);
    return class ? class->shard
                 : (uint32_t)(hash_text(outermost_class_of(test), 0) % schedule->portion.shard_count);
}

Placement schedule_place(const Schedule *schedule, Text test) {
    const PlanEntry *entry = plan_find(schedule->plan, test);
    if (!entry || entry->run == schedule->portion.rest)
        return (Placement){!entry || entry->run, shard_of_class(schedule, test), UNRANKED};
    uint32_t index = (uint32_t)(entry - schedule->plan->tests.entries);
    return (Placement){entry->run, schedule->entry_shards[index], index + 1};
}

uint32_t rank_of_first(uint32_t a, uint32_t b) {
    return a == UNRANKED || (b != UNRANKED && b < a) ? b : a;
}

Placement placement_join(Placement a, Placement b) {
    return (Placement){a.first_tier || b.first_tier, a.shard < b.shard ? a.shard : b.shard,
                       rank_of_first(a.rank, b.rank)};
}

bool schedule_takes(const Schedule *schedule, Placement placement) {
    return placement.first_tier != schedule->portion.rest && placement.shard == schedule->portion.shard;
}

uint32_t schedule_class_rank(const Schedule *schedule, Text class_name) {
    const ScheduledClass *class = find_class(schedule, class_name);
    return class ? class->rank : UNRANKED;
}
