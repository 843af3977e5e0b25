#include "select/roster.h"

#include "select/forerunners.h"
#include "select/new_tests.h"
#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    Roster roster;
    NameTable tests, shared; /* indexed as in the suite */
    NameTable causes;        /* by their words, which the analyses have in common */
    size_t test_capacity, decision_capacity, shared_capacity;
} Builder;

static uint32_t add_test(Builder *builder, const char *name) {
    Suite *suite = &builder->roster.suite;
    uint32_t index = name_table_add(&builder->tests, text_of(name));
    if (index == suite->test_count) {
        RESERVE(suite->tests, builder->test_capacity, (size_t)index + 1);
        RESERVE(builder->roster.decisions, builder->decision_capacity, (size_t)index + 1);
        suite->tests[suite->test_count++] = (SuiteTest){.name = copy_string(name)};
        builder->roster.decisions[index] = (Decision){0};
    }
    return index;
}

/* Gives their indexes in today's suite. Several of one recording may have one name. */
static uint32_t *add_shared_costs(Builder *builder, const Suite *recorded) {
    Suite *suite = &builder->roster.suite;
    uint32_t *indexes = NEW_ARRAY(uint32_t, recorded->shared_count);
    NameTable own = {0};
    for (uint32_t i = 0; i < recorded->shared_count; i++) {
        SharedCost cost = recorded->shared[i];
        bool repeats = name_table_find(&own, text_of(cost.name)) != NAME_NOT_FOUND;
        char *key = format_string("%u %s", repeats ? i : 0, cost.name);
        name_table_add(&own, text_of(cost.name));
        indexes[i] = name_table_add(&builder->shared, text_of(key));
        free(key);
        if (indexes[i] == suite->shared_count) {
            RESERVE(suite->shared, builder->shared_capacity, (size_t)indexes[i] + 1);
            cost.name = copy_string(cost.name);
            suite->shared[suite->shared_count++] = cost;
        }
    }
    name_table_release(&own);
    return indexes;
}

static void add_costs(Builder *builder, const Analysis *analysis) {
    const Suite *recorded = analysis->evidence.suite;
    uint32_t *shared = add_shared_costs(builder, recorded);
    IdList needs = {0};
    for (uint32_t i = 0; i < recorded->test_count; i++) {
        if (!analysis_speaks_for(analysis, i))
            continue;
        uint32_t index = add_test(builder, recorded->tests[i].name);
        SuiteTest *test = &builder->roster.suite.tests[index];
        for (uint32_t j = 0; j < recorded->tests[i].needs.count; j++)
            id_list_push(&needs, shared[recorded->tests[i].needs.ids[j]]);
        IdSet set = id_list_take_set(&needs);
        id_set_add_all(&test->needs, set);
        id_set_release(&set);
        test->cost_ns += recorded->tests[i].cost_ns;
        test->keep = test->keep == KEEP_NOT_FORCED ? recorded->tests[i].keep : test->keep;
    }
    id_list_release(&needs);
    free(shared);
}

static uint32_t find_test(const Builder *builder, const Analysis *analysis, uint32_t test) {
    return name_table_find(&builder->tests, text_of(analysis->actors.all[test].name));
}

static void bring_companions(const Builder *builder, Analysis *analyses, size_t count) {
    bool *due = NEW_ARRAY(bool, builder->tests.count);
    for (Analysis *at = analyses; at < analyses + count; at++)
        for (uint32_t i = 0; i < at->evidence.suite->test_count; i++)
            if (impact_makes_due(&at->impact, i) && analysis_speaks_for(at, i))
                due[find_test(builder, at, i)] = true;
    for (Analysis *at = analyses; at < analyses + count; at++) {
        bool *runs = NEW_ARRAY(bool, at->evidence.suite->test_count);
        for (uint32_t i = 0; i < at->evidence.suite->test_count; i++)
            runs[i] = find_test(builder, at, i) != NAME_NOT_FOUND && due[find_test(builder, at, i)];
        rules_accompany(&at->impact, runs);
        free(runs);
    }
    free(due);
}

/* Takes over `own`. */
static void merge_decision(Builder *builder, Decision *all, Decision *own, const Impact *impact) {
    for (const Prospect *at = own->prospects; at < own->prospects + own->prospect_count; at++)
        decision_add_prospect(
            all,
            at->change == NO_CAUSE
                ? NO_CAUSE
                : 1 + name_table_add(&builder->causes, text_of(impact->causes[at->change].change)),
            at->chance);
    all->forced |= own->forced;
    if (own->because && !all->because) {
        all->because = own->because;
        all->rule = own->rule;
        all->change = own->change;
    } else {
        free(own->because);
    }
    free(own->prospects);
}

static void add_decisions(Builder *builder, const Analysis *analysis) {
    uint32_t count = analysis->evidence.suite->test_count;
    const Impact *impact = &analysis->impact;
    bool *wanted = NEW_ARRAY(bool, count);
    Decision *own = NEW_ARRAY(Decision, count);
    for (uint32_t i = 0; i < count; i++)
        wanted[i] = analysis_speaks_for(analysis, i);
    decisions_make(own, impact, wanted);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = find_test(builder, analysis, i);
        const Finding *finding = &impact->findings[i];
        if (index == NAME_NOT_FOUND)
            continue;
        if (!wanted[i] && finding->is_brought)
            own[i] = (Decision){.because = copy_string(impact->causes[finding->demand].change),
                                .rule = impact->causes[finding->demand].rule};
        builder->roster.decisions[index].in_order |= finding->in_order;
        merge_decision(builder, &builder->roster.decisions[index], &own[i], impact);
    }
    free(own);
    free(wanted);
}

static void add_new_tests(Builder *builder, const Analysis *analysis, bool in_order) {
    NameTable added = {0};
    tests_added(analysis, &added);
    for (uint32_t i = 0; i < added.count; i++) {
        const char *name = name_table_name(&added, i);
        uint32_t count = builder->tests.count;
        if (scope_named(&analysis->evidence.recording->tests, name) || add_test(builder, name) < count)
            continue;
        Decision *decision = &builder->roster.decisions[count];
        *decision = (Decision){
            .because = copy_string("it is new"), .rule = "new-test", .forced = true, .in_order = in_order};
        decision_add_prospect(decision, NO_CAUSE, 1);
    }
    name_table_release(&added);
}

/* Gives today's classes their set-up, as the newest recording of each has it. */
static void assign_classes(Suite *today, const Analysis *analyses, size_t count) {
    NameTable standalone = {0}, names = {0};
    for (const Analysis *at = analyses; at < analyses + count; at++)
        for (uint32_t i = 0; i < at->evidence.suite->class_count; i++)
            if (at->evidence.suite->classes[i].parent == NO_CLASS)
                name_table_add(&standalone, text_of(at->evidence.suite->classes[i].name));
    suite_assign_classes(today, &standalone);
    uint32_t *index_of = NEW_ARRAY(uint32_t, today->class_count);
    for (uint32_t i = 0; i < today->class_count; i++)
        index_of[name_table_add(&names, text_of(today->classes[i].name))] = i;
    for (const Analysis *at = analyses; at < analyses + count; at++) {
        const Suite *recorded = at->evidence.suite;
        for (const SuiteClass *old = recorded->classes; old < recorded->classes + recorded->class_count;
             old++) {
            uint32_t found = name_table_find(&names, text_of(old->name));
            if (found != NAME_NOT_FOUND) {
                today->classes[index_of[found]].setup_ns = old->setup_ns;
                today->classes[index_of[found]].ordered = old->ordered;
            }
        }
    }
    free(index_of);
    name_table_release(&names);
    name_table_release(&standalone);
}

static Builder builder_start(const Analysis *analyses, size_t count) {
    Builder builder = {.roster.decisions = NEW_ARRAY(Decision, 0)};
    for (size_t i = 0; i < count; i++)
        add_costs(&builder, &analyses[i]);
    return builder;
}

static Roster builder_finish(Builder *builder, const Analysis *analyses, size_t count) {
    assign_classes(&builder->roster.suite, analyses, count);
    builder->roster.cause_count = builder->causes.count + 1;
    name_table_release(&builder->tests);
    name_table_release(&builder->shared);
    name_table_release(&builder->causes);
    return builder->roster;
}

Suite roster_suite(const Analysis *analyses, size_t count) {
    Builder builder = builder_start(analyses, count);
    Roster roster = builder_finish(&builder, analyses, count);
    free(roster.decisions);
    return roster.suite;
}

Roster roster_make(Analysis *analyses, size_t count) {
    Builder builder = builder_start(analyses, count);
    for (size_t i = 0; i < count; i++)
        rules_finish(&analyses[i].impact);
    bool has_forerunners = count > 0 && forerunners_bring(analyses, count);
    bring_companions(&builder, analyses, count);
    for (size_t i = count; i-- > 0;)
        add_decisions(&builder, &analyses[i]);
    for (size_t i = 0; i < count; i++)
        add_new_tests(&builder, &analyses[i], has_forerunners);
    return builder_finish(&builder, analyses, count);
}
