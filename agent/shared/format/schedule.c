#include "format/schedule.h"

#include "base/hash.h"

#include <stdlib.h>

/* An outermost class that has entries in the tier. */
typedef struct ScheduledClass {
    Text name;
    uint32_t first, count; /* among the sorted members */
    int64_t tests_ns, setup_ns;
    bool ordered;
    uint32_t shard; /* of its first entry; its unnamed tests go there too */
    uint32_t rank;
} ScheduledClass;

typedef struct {
    Text class_name;
    uint32_t entry;
    int64_t cost_ns;
} Member;

/* What goes to one shard: a class, or one test of a large class. */
typedef struct {
    uint32_t first, count;
    int64_t cost_ns, setup_ns;
    uint32_t class_index;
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
    }
}

static uint32_t list_pieces(const Schedule *schedule, const Member *members, Piece *pieces) {
    int64_t total_ns = 0;
    for (uint32_t i = 0; i < schedule->class_count; i++)
        total_ns += schedule->classes[i].tests_ns + schedule->classes[i].setup_ns;
    int64_t large_ns = total_ns / schedule->portion.shard_count / SPLIT_ABOVE_ONE_IN;
    uint32_t count = 0;
    for (uint32_t i = 0; i < schedule->class_count; i++) {
        const ScheduledClass *class = &schedule->classes[i];
        if (class->ordered || class->tests_ns <= large_ns || class->tests_ns <= class->setup_ns)
            pieces[count++] = (Piece){class->first, class->count, class->tests_ns, class->setup_ns, i};
        else
            for (uint32_t j = class->first; j < class->first + class->count; j++)
                pieces[count++] = (Piece){j, 1, members[j].cost_ns, class->setup_ns, i};
    }
    qsort(pieces, count, sizeof *pieces, compare_pieces);
    return count;
}

/* Each shard that has a piece of a class pays the class's set-up once. */
static uint32_t place_piece(Piece piece, int64_t *loads, bool *has_class, uint32_t shard_count) {
    uint32_t best = 0;
    int64_t best_load = INT64_MAX;
    for (uint32_t shard = 0; shard < shard_count; shard++) {
        int64_t load = loads[shard] + piece.cost_ns + (has_class[shard] ? 0 : piece.setup_ns);
        if (load < best_load) {
            best = shard;
            best_load = load;
        }
    }
    loads[best] = best_load;
    has_class[best] = true;
    return best;
}

/* Longest first, each to the shard where it ends soonest. */
static bool assign_shards(Schedule *schedule, const Member *members, uint32_t member_count) {
    uint32_t shard_count = schedule->portion.shard_count;
    Piece *pieces = calloc(member_count + 1, sizeof *pieces);
    int64_t *loads = calloc(shard_count, sizeof *loads);
    bool *has_class = calloc(schedule->class_count + 1, shard_count * sizeof *has_class);
    bool allocated = pieces && loads && has_class;
    uint32_t piece_count = allocated ? list_pieces(schedule, members, pieces) : 0;
    for (const Piece *piece = pieces; piece_count > 0; piece++, piece_count--) {
        uint32_t shard =
            place_piece(*piece, loads, &has_class[(size_t)piece->class_index * shard_count], shard_count);
        for (uint32_t i = piece->first; i < piece->first + piece->count; i++)
            schedule->entry_shards[members[i].entry] = shard;
    }
    free(pieces);
    free(loads);
    free(has_class);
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
