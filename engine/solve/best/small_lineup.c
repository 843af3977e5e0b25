#include "solve/best/small_lineup.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_single(TestMask mask) {
    return (mask & (mask - 1)) == 0;
}

static void list_setups(SmallLineup *small, const Lineup *lineup) {
    const Suite *suite = lineup->suite;
    small->setups = NEW_ARRAY(MaskedValue, suite->class_count);
    for (uint32_t test = 0; test < lineup->count; test++)
        for (uint32_t at = lineup_test(lineup, test)->class_index; at != NO_CLASS;
             at = suite->classes[at].parent)
            small->setups[at].tests |= test_bit(test);
    for (uint32_t i = 0; i < suite->class_count; i++) {
        MaskedValue setup = {small->setups[i].tests, suite->classes[i].setup_ns};
        if (!setup.tests || setup.value == 0)
            continue;
        if (is_single(setup.tests))
            small->costs[lowest_test(setup.tests)] += setup.value;
        else
            small->setups[small->setup_count++] = setup;
    }
}

static TestMask must_precede(const Lineup *lineup, const TestMask *members, uint32_t test) {
    TestMask before = 0;
    for (uint32_t node = test; node != NONE; node = lineup->parents[node]) {
        uint32_t group = lineup->parents[node];
        if (lineup_is_fixed(lineup, group)) {
            before |= members[group] & (test_bit(test) - 1);
            continue;
        }
        for (uint32_t other = 0; other < lineup->count && !lineup->urgent[node]; other++)
            for (uint32_t sibling = other; sibling != NONE; sibling = lineup->parents[sibling])
                if (lineup->parents[sibling] == group && lineup->urgent[sibling])
                    before |= test_bit(other);
    }
    return before;
}

static void list_constraints(SmallLineup *small, const Lineup *lineup) {
    size_t node_count = (size_t)lineup->count + lineup->suite->class_count;
    TestMask *members = NEW_ARRAY(TestMask, node_count);
    for (uint32_t test = 0; test < lineup->count; test++)
        for (uint32_t group = lineup->parents[test]; group != NONE; group = lineup->parents[group])
            members[group] |= test_bit(test);
    for (uint32_t test = 0; test < lineup->count; test++) {
        small->before[test] = must_precede(lineup, members, test);
        small->awaited |= small->before[test];
    }
    small->groups = members;
    for (size_t node = 0; node < node_count; node++)
        if (members[node])
            small->groups[small->group_count++] = members[node];
}

SmallLineup small_lineup_of(const Lineup *lineup) {
    SmallLineup small = {.count = lineup->count,
                         .rows = NEW_ARRAY(MaskedValue, lineup->table.column_count),
                         .row_count = lineup->table.column_count};
    for (uint32_t row = 0; row < small.row_count; row++)
        small.rows[row].value = lineup->table.weights[row];
    for (uint32_t test = 0; test < lineup->count; test++) {
        small.all |= test_bit(test);
        small.costs[test] = lineup_test(lineup, test)->cost_ns;
        FOR_EACH_ID (row, &lineup->table.rows, test)
            small.rows[*row].tests |= test_bit(test);
    }
    list_setups(&small, lineup);
    list_constraints(&small, lineup);
    return small;
}

void small_lineup_release(SmallLineup *small) {
    free(small->rows);
    free(small->setups);
    free(small->groups);
}

int64_t small_lineup_price(const SmallLineup *small, TestMask done, uint32_t test) {
    int64_t price = small->costs[test];
    for (uint32_t i = 0; i < small->setup_count; i++)
        if ((small->setups[i].tests & test_bit(test)) && !(small->setups[i].tests & done))
            price += small->setups[i].value;
    return price;
}

void outlook_from(Outlook *outlook, const SmallLineup *small, TestMask done, Effort *effort) {
    memset(outlook->gains, 0, small->count * sizeof(uint64_t));
    memset(outlook->sole_gains, 0, small->count * sizeof(uint64_t));
    outlook->row_count = 0;
    outlook->uncovered = 0;
    uint64_t work = 100 + small->row_count;
    for (const MaskedValue *row = small->rows; row < small->rows + small->row_count; row++) {
        if (row->tests & done)
            continue;
        outlook->rows[outlook->row_count++] = *row;
        outlook->uncovered += (uint64_t)row->value;
        if (is_single(row->tests))
            outlook->sole_gains[lowest_test(row->tests)] += (uint64_t)row->value;
        FOR_EACH_TEST (test, row->tests) {
            outlook->gains[test] += (uint64_t)row->value;
            work += 2;
        }
    }
    effort->work += work;
}

/* Whether gain_a / cost of a exceeds gain_b / cost of b. */
static bool is_quicker(const SmallLineup *small, uint32_t a, uint64_t gain_a, uint32_t b, uint64_t gain_b) {
    return (Waiting)gain_a * (uint64_t)small->costs[b] > (Waiting)gain_b * (uint64_t)small->costs[a];
}

/* No requirement can be had for less time than the best time per requirement of any test that covers it. So
 * the waiting is at least that of buying them one by one at those prices, the cheapest first. */
Waiting outlook_least_waiting(const Outlook *outlook, const SmallLineup *small, Effort *effort) {
    const uint64_t *gains = outlook->gains;
    uint32_t ranked[MOST_TESTS_TO_ORDER_EXACTLY], count = 0;
    for (uint32_t test = 0; test < small->count; test++) {
        if (gains[test] == 0)
            continue;
        uint32_t place = count++;
        for (; place > 0 && is_quicker(small, test, gains[test], ranked[place - 1], gains[ranked[place - 1]]);
             place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = test;
    }
    double now = 0, waiting = 0;
    TestMask earlier = 0;
    for (uint32_t i = 0; i < count; earlier |= test_bit(ranked[i++])) {
        double price = (double)small->costs[ranked[i]] / (double)gains[ranked[i]];
        TestMask bit = test_bit(ranked[i]);
        for (const MaskedValue *row = outlook->rows; row < outlook->rows + outlook->row_count; row++)
            if ((row->tests & (earlier | bit)) == bit) {
                now += price * (double)row->value;
                waiting += now * (double)row->value;
            }
    }
    effort->work += (uint64_t)count * (outlook->row_count + count);
    return (Waiting)(waiting * (1 - 1e-6));
}

/* Whether any test may run next, at a price that does not depend on the others. */
static bool is_order_free(const SmallLineup *small, TestMask done) {
    return small->group_count == 0 && small->setup_count == 0 && !(small->awaited & ~done);
}

/* In a best order the gain for the time never rises from one test to the next, or swapping them would help.
 * So the next test must match what any test is sure to achieve by its sole rows. And if a test with only such
 * rows is the quickest of all, nothing is lost by taking it now. */
static TestMask quick_enough(const Outlook *outlook, const SmallLineup *small, TestMask useful) {
    const uint64_t *gains = outlook->gains, *sole_gains = outlook->sole_gains;
    uint32_t surest = lowest_test(useful);
    FOR_EACH_TEST (test, useful) {
        if (small->costs[test] == 0)
            return test_bit(test);
        if (is_quicker(small, test, sole_gains[test], surest, sole_gains[surest]))
            surest = test;
    }
    TestMask next = 0;
    bool outrun = false;
    FOR_EACH_TEST (test, useful) {
        next |= is_quicker(small, surest, sole_gains[surest], test, gains[test]) ? 0 : test_bit(test);
        outrun |= is_quicker(small, test, gains[test], surest, sole_gains[surest]);
    }
    return outrun ? next : test_bit(surest);
}

TestMask outlook_next_tests(const Outlook *outlook, const SmallLineup *small, TestMask done) {
    TestMask open = small->all & ~done, allowed = 0, useful = 0;
    for (uint32_t i = 0; i < small->group_count; i++)
        if ((small->groups[i] & done) && (small->groups[i] & ~done))
            open &= small->groups[i];
    FOR_EACH_TEST (test, open) {
        allowed |= small->before[test] & ~done ? 0 : test_bit(test);
        useful |= outlook->gains[test] > 0 ? test_bit(test) : 0;
    }
    if (is_order_free(small, done))
        return quick_enough(outlook, small, useful);
    /* A test that adds nothing, and holds nothing up, can wait until there is no other. */
    TestMask next = allowed & (useful | small->awaited);
    return next ? next : test_bit(lowest_test(allowed));
}

TestMask outlook_after(const Outlook *outlook, const SmallLineup *small, TestMask done, uint32_t test) {
    TestMask bit = test_bit(test), still_useful = 0;
    if (!is_order_free(small, done))
        return done | bit;
    for (const MaskedValue *row = outlook->rows; row < outlook->rows + outlook->row_count; row++)
        still_useful |= row->tests & bit ? 0 : row->tests;
    return small->all & ~still_useful;
}
