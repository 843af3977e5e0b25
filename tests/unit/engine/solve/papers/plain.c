#include "engine/solve/papers/plain.h"

#include <string.h>

typedef uint64_t Bits;
#define BIT(index) ((Bits)1 << (index))
#define EACH(index, bits)                                                                                    \
    for (int(index) = next_bit(bits, 0); (index) < 64; (index) = next_bit(bits, (index) + 1))

/* An ordered class is one row, under the number of its first test. */
typedef struct {
    Bits tests[64], covers[64];
    int64_t costs[64];
    Bits rows, kept;
    Bits uncovered;
    Metric metric;
    int picks[64];
    int pick_count;
    bool chose_greedily;
} Plain;

static int next_bit(Bits bits, int from) {
    return from < 64 && bits >> from ? from + __builtin_ctzll(bits >> from) : 64;
}

static Bits bits_of(IdSet set) {
    Bits bits = 0;
    for (uint32_t i = 0; i < set.count; i++)
        bits |= BIT(set.ids[i]);
    return bits;
}

static Plain plain_of(const Suite *suite, Metric metric) {
    Plain plain = {.metric = metric};
    for (uint32_t t = 0; t < suite->test_count; t++) {
        uint32_t ordered = suite_ordered_class(suite, t), row = 0;
        while (row < t && (ordered == NO_CLASS || suite_ordered_class(suite, row) != ordered))
            row++;
        plain.rows |= BIT(row);
        plain.kept |= suite->tests[t].keep != KEEP_NOT_FORCED ? BIT(row) : 0;
        plain.tests[row] |= BIT(t);
        plain.costs[row] += suite->tests[t].cost_ns;
        plain.covers[row] |= bits_of(suite->tests[t].covers);
        for (uint32_t c = suite->tests[t].class_index; c != NO_CLASS; c = suite->classes[c].parent)
            plain.covers[row] |= bits_of(suite->classes[c].covers);
    }
    return plain;
}

static void take(Plain *plain, int row) {
    plain->picks[plain->pick_count++] = row;
    plain->rows &= ~BIT(row);
    plain->uncovered &= ~plain->covers[row];
}

/* Positive if the rows `a`, taken together, score better on `wanted` than the rows `b`. */
static int compare(const Plain *plain, Bits a, Bits b, Bits wanted) {
    Bits covers[2] = {0};
    int64_t costs[2] = {0};
    for (int side = 0; side < 2; side++) {
        EACH(row, side ? b : a) {
            covers[side] |= plain->covers[row] & wanted;
            costs[side] += plain->costs[row];
        }
    }
    int64_t gain_a = __builtin_popcountll(covers[0]), gain_b = __builtin_popcountll(covers[1]);
    int64_t lead = gain_a * (costs[1] ? costs[1] : 1) - gain_b * (costs[0] ? costs[0] : 1);
    if (plain->metric != BY_RATIO)
        lead = plain->metric == BY_COST ? costs[1] - costs[0] : gain_a - gain_b;
    return (lead > 0) - (lead < 0);
}

static Bits best_rows(const Plain *plain, Bits rows, Bits wanted) {
    Bits best = 0;
    EACH(row, rows) {
        int order = best ? compare(plain, BIT(row), BIT(next_bit(best, 0)), wanted) : 1;
        if (order >= 0)
            best = (order == 0 ? best : 0) | BIT(row);
    }
    return best;
}

static int best_row(const Plain *plain, Bits rows, Bits wanted) {
    return __builtin_ctzll(best_rows(plain, rows, wanted));
}

static Bits holders(const Plain *plain, Bits rows, Bits wanted) {
    Bits found = 0;
    EACH(row, rows) {
        found |= plain->covers[row] & wanted ? BIT(row) : 0;
    }
    return found;
}

static void two_opt_step(Plain *plain) {
    Bits best = 0;
    EACH(a, plain->rows) {
        EACH(b, plain->rows) {
            if (a < b && (!best || compare(plain, BIT(a) | BIT(b), best, plain->uncovered) > 0))
                best = BIT(a) | BIT(b);
        }
    }
    for (Bits pair = best ? best : plain->rows; pair; pair &= plain->rows)
        take(plain, best_row(plain, pair, plain->uncovered));
}

static Bits of_cardinality(const Plain *plain, int cardinality) {
    Bits found = 0;
    EACH(r, plain->uncovered) {
        found |= __builtin_popcountll(holders(plain, plain->rows, BIT(r))) == cardinality ? BIT(r) : 0;
    }
    return found;
}

static void hgs_step(Plain *plain) {
    int least = 1;
    while (!of_cardinality(plain, least))
        least++;
    Bits rows = holders(plain, plain->rows, of_cardinality(plain, least));
    for (int ahead = 0; ahead <= 3; ahead++)
        rows = best_rows(plain, rows, of_cardinality(plain, least + ahead));
    take(plain, __builtin_ctzll(rows));
}

static Bits object_rule(const Plain *plain, Bits rows) {
    Bits left = holders(plain, rows, plain->uncovered);
    EACH(a, rows) {
        EACH(b, rows) {
            Bits small = plain->covers[a] & plain->uncovered, large = plain->covers[b] & plain->uncovered;
            if (!(small & ~large) && (small != large || b < a))
                left &= ~BIT(a);
        }
    }
    return left;
}

static void attribute_rule(Plain *plain, Bits rows) {
    Bits tests[64] = {0};
    EACH(r, plain->uncovered) {
        tests[r] = holders(plain, rows, BIT(r));
    }
    EACH(a, plain->uncovered) {
        EACH(b, plain->uncovered) {
            if (a != b && !(tests[a] & ~tests[b]))
                plain->uncovered &= ~BIT(b);
        }
    }
}

static void owner_rule(Plain *plain, Bits rows) {
    EACH(r, plain->uncovered) {
        Bits owners = holders(plain, rows, BIT(r));
        if (__builtin_popcountll(owners) == 1)
            take(plain, __builtin_ctzll(owners));
    }
}

static bool uses_rule(const char *technique, const char *rule) {
    return (strstr(technique, rule) != NULL) == (strstr(technique, "only") != NULL);
}

static void dgr(Plain *plain, const char *technique) {
    Bits wanted = plain->uncovered, before = plain->rows, rows = plain->rows;
    int first_pick = plain->pick_count;
    while (plain->uncovered) {
        Bits old_rows = rows, old_uncovered = plain->uncovered;
        rows = uses_rule(technique, "object") ? object_rule(plain, rows)
                                              : holders(plain, rows, plain->uncovered);
        if (uses_rule(technique, "attribute"))
            attribute_rule(plain, rows);
        if (uses_rule(technique, "owner"))
            owner_rule(plain, rows);
        if (rows == old_rows && plain->uncovered == old_uncovered) {
            take(plain, best_row(plain, rows, plain->uncovered));
            plain->chose_greedily = true;
        }
    }
    plain->pick_count = first_pick;
    for (Bits picked = before & ~plain->rows; picked; picked &= ~BIT(plain->picks[plain->pick_count - 1]))
        take(plain, best_row(plain, picked, wanted));
}

static void cover(Plain *plain, const char *technique) {
    if (strncmp(technique, "dgr", 3) == 0)
        dgr(plain, technique);
    Bits maximal = strcmp(technique, "smsp") == 0 ? object_rule(plain, plain->rows) : 0;
    EACH(row, maximal) {
        take(plain, row);
    }
    while (plain->uncovered) {
        if (strcmp(technique, "2opt") == 0)
            two_opt_step(plain);
        else if (strcmp(technique, "hgs") == 0)
            hgs_step(plain);
        else
            take(plain, best_row(plain, plain->rows, plain->uncovered));
    }
}

static bool want_all_that_is_left(Plain *plain) {
    EACH(row, plain->rows) {
        plain->uncovered |= plain->covers[row];
    }
    return plain->uncovered != 0;
}

static PlainResult result_of(const Plain *plain) {
    PlainResult result = {.chose_greedily = plain->chose_greedily};
    for (int i = 0; i < plain->pick_count; i++) {
        EACH(test, plain->tests[plain->picks[i]]) {
            result.tests[result.count++] = (uint32_t)test;
        }
    }
    return result;
}

PlainResult plain_reduce(const Suite *suite, const char *technique, Metric metric) {
    Plain plain = plain_of(suite, metric);
    want_all_that_is_left(&plain);
    EACH(row, plain.kept) {
        take(&plain, row);
    }
    cover(&plain, technique);
    return result_of(&plain);
}

PlainResult plain_prioritize(const Suite *suite, const char *technique, Metric metric) {
    Plain plain = plain_of(suite, metric);
    while (want_all_that_is_left(&plain))
        cover(&plain, technique);
    EACH(row, plain.rows) {
        take(&plain, row);
    }
    return result_of(&plain);
}
