#include "solve/common/nested.h"

#include "solve/common/table.h"
#include "support/memory.h"

#include <stdlib.h>

/* By shared cost. */
typedef struct {
    uint32_t users, members, using_members; /* members are the tests inside its class */
    uint32_t class_index;
} Usage;

static Usage *usages_of(const Suite *suite, const uint32_t *contexts) {
    Usage *usages = NEW_ARRAY(Usage, suite->shared_count);
    for (uint32_t test = 0; test < suite->test_count; test++) {
        IdSet needs = suite->tests[test].needs;
        for (uint32_t i = 0; i < needs.count; i++)
            usages[needs.ids[i]].users++;
        uint32_t context = contexts[suite_outermost_class(suite, test)];
        if (context != NO_CONTEXT) {
            usages[context].members++;
            usages[context].using_members += id_set_has(needs, context);
        }
    }
    return usages;
}

static bool nests(Usage usage) {
    return usage.members == usage.users && usage.using_members == usage.users;
}

static int64_t open_cost(const Suite *suite, const bool *settled, uint32_t shared) {
    return settled && settled[shared] ? 0 : suite->shared[shared].cost_ns;
}

/* Returns how many classes now stand before the suite's own. */
static uint32_t nest_classes(Suite *nested, const Suite *suite, const uint32_t *contexts, Usage *usages,
                             const bool *settled) {
    for (uint32_t i = 0; i < suite->shared_count; i++) {
        if (usages[i].members == 0)
            continue;
        usages[i].class_index = nested->class_count;
        nested->classes[nested->class_count++] =
            (SuiteClass){.name = suite->shared[i].name,
                         .parent = NO_CLASS,
                         .setup_ns = nests(usages[i]) ? open_cost(suite, settled, i) : 0};
    }
    uint32_t shift = nested->class_count;
    for (uint32_t i = 0; i < suite->class_count; i++) {
        SuiteClass class = suite->classes[i];
        if (class.parent != NO_CLASS)
            class.parent += shift;
        else if (contexts[i] != NO_CONTEXT)
            class.parent = usages[contexts[i]].class_index;
        nested->classes[nested->class_count++] = class;
    }
    return shift;
}

Suite nested_suite(const Suite *suite, const bool *settled, Charge charge) {
    Suite nested = {.tests = NEW_ARRAY(SuiteTest, suite->test_count),
                    .test_count = suite->test_count,
                    .classes = NEW_ARRAY(SuiteClass, (size_t)suite->class_count + suite->shared_count),
                    .requirement_count = suite->requirement_count,
                    .weights = suite->weights};
    uint32_t *contexts = suite_class_contexts(suite);
    Usage *usages = usages_of(suite, contexts);
    uint32_t shift = nest_classes(&nested, suite, contexts, usages, settled);
    for (uint32_t i = 0; i < suite->test_count; i++) {
        SuiteTest test = suite->tests[i];
        for (uint32_t k = 0; k < test.needs.count; k++) {
            Usage usage = usages[test.needs.ids[k]];
            if (!nests(usage))
                test.cost_ns += open_cost(suite, settled, test.needs.ids[k]) /
                                (charge == CHARGE_A_SHARE ? usage.users : 1);
        }
        test.needs = (IdSet){0};
        test.class_index += shift;
        nested.tests[i] = test;
    }
    free(usages);
    free(contexts);
    return nested;
}

void nested_suite_release(Suite *nested) {
    free(nested->tests);
    free(nested->classes);
    *nested = (Suite){0};
}

static bool unit_needs(const Suite *suite, IdSet tests, uint32_t shared) {
    for (uint32_t i = 0; i < tests.count; i++)
        if (id_set_has(suite->tests[tests.ids[i]].needs, shared))
            return true;
    return false;
}

/* Marks what each of the units needs. */
static void settle_common_needs(const Suite *suite, const Units *units, IdSet holders, bool *marks) {
    IdSet tests = incidence_list(&units->tests, holders.ids[0]);
    for (uint32_t i = 0; i < tests.count; i++) {
        IdSet needs = suite->tests[tests.ids[i]].needs;
        for (uint32_t k = 0; k < needs.count; k++) {
            bool common = !marks[needs.ids[k]];
            for (uint32_t other = 1; common && other < holders.count; other++)
                common = unit_needs(suite, incidence_list(&units->tests, holders.ids[other]), needs.ids[k]);
            marks[needs.ids[k]] |= common;
        }
    }
}

Settled settled_costs(const Suite *suite, bool covering) {
    Settled settled = {NEW_ARRAY(bool, suite->shared_count), 0};
    Units units = units_of(suite);
    for (uint32_t unit = 0; unit < units.count; unit++)
        if (units.kept[unit])
            settle_common_needs(suite, &units, (IdSet){&unit, 1}, settled.marks);
    if (covering && suite->shared_count > 0) {
        Table table = table_of(suite, &units, false);
        Incidence holders = incidence_transpose(&table.rows, table.column_count);
        for (uint32_t column = 0; column < table.column_count; column++)
            settle_common_needs(suite, &units, incidence_list(&holders, column), settled.marks);
        incidence_release(&holders);
        table_release(&table);
    }
    for (uint32_t i = 0; i < suite->shared_count; i++)
        settled.cost_ns += settled.marks[i] ? suite->shared[i].cost_ns : 0;
    units_release(&units);
    return settled;
}
