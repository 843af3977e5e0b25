#include "select/selection.h"

#include "model/metrics.h"
#include "select/exchange.h"
#include "select/graph/graph_loader.h"
#include "select/ranking.h"
#include "select/roster.h"
#include "support/memory.h"
#include "support/parallel.h"

#include <stdlib.h>

/* The analysis that reads the classes for this one, which may be itself. */
static size_t reader_for(const Analyses *analyses, size_t index) {
    const Analysis *own = &analyses->all[index];
    for (size_t i = 0; i < index && analysis_needs_classes(own); i++)
        if (analysis_needs_classes(&analyses->all[i]) &&
            graph_loads_alike(&analyses->all[i].checkout, &own->checkout))
            return i;
    return index;
}

static void read_classes(size_t index, void *context) {
    Analyses *analyses = context;
    if (analysis_needs_classes(&analyses->all[index]) && reader_for(analyses, index) == index)
        graph_load(&analyses->classes[index], &analyses->all[index].checkout);
}

static void prepare_analysis(size_t index, void *context) {
    Analyses *analyses = context;
    analyses->all[index].graph = graph_extend(&analyses->classes[reader_for(analyses, index)]);
    analysis_prepare(&analyses->all[index]);
}

bool analyses_make(Analyses *analyses, const Evidence *evidence, size_t count, SelectOptions options,
                   Error *error) {
    *analyses = (Analyses){
        .all = NEW_ARRAY(Analysis, count), .classes = NEW_ARRAY(ClassGraph, count), .count = count};
    for (size_t i = 0; i < count; i++)
        if (!analysis_open(&analyses->all[i], evidence[i], options, &analyses->snapshots, error))
            return false;
    parallel_for(count, read_classes, analyses);
    parallel_for(count, prepare_analysis, analyses);
    analyses->shares_anew = exchange_effects(analyses->all, count);
    return true;
}

void analyses_release(Analyses *analyses) {
    for (size_t i = 0; i < analyses->count; i++)
        analysis_release(&analyses->all[i]);
    for (size_t i = 0; i < analyses->count; i++)
        graph_release(&analyses->classes[i]);
    free(analyses->all);
    free(analyses->classes);
    snapshots_release(&analyses->snapshots);
    *analyses = (Analyses){0};
}

int64_t analyses_total_cost(const Analyses *analyses) {
    Suite suite = roster_suite(analyses->all, analyses->count);
    int64_t ns = suite_total_cost(&suite);
    suite_release(&suite);
    return ns;
}

static void find_costliest(Selection *selection, const Decision *decisions) {
    NameTable changes = {0};
    int64_t *costs = NEW_ARRAY(int64_t, selection->count);
    const char *costliest = NULL;
    for (uint32_t i = 0; i < selection->count; i++) {
        uint32_t test = selection->tests[i];
        if (!decisions[test].change)
            continue;
        int64_t *cost = &costs[name_table_add(&changes, text_of(decisions[test].change))];
        if ((*cost += selection->suite.tests[test].cost_ns) >= selection->costliest_ns) {
            selection->costliest_ns = *cost;
            costliest = decisions[test].change;
        }
    }
    selection->costliest = costliest ? copy_string(costliest) : NULL;
    free(costs);
    name_table_release(&changes);
}

/* Takes over the roster. */
static void choose(Selection *selection, Roster roster, int64_t budget_ns) {
    Decision *decisions = roster.decisions;
    selection->suite = roster.suite;
    decisions_complete_ordered_classes(decisions, &selection->suite);
    selection->tests =
        rank_tests(&selection->suite, decisions, roster.cause_count, budget_ns, &selection->count);
    find_costliest(selection, decisions);
    selection->because = NEW_ARRAY(char *, selection->suite.test_count);
    selection->rules = NEW_ARRAY(const char *, selection->suite.test_count);
    selection->in_order = NEW_ARRAY(bool, selection->suite.test_count);
    for (uint32_t i = 0; i < selection->count; i++)
        selection->because[selection->tests[i]] = decisions[selection->tests[i]].because;
    for (uint32_t i = 0; i < selection->suite.test_count; i++) {
        if (decisions[i].because && !selection->because[i]) {
            selection->because[i] =
                format_string("it does not fit the budget, although %s", decisions[i].because);
            selection->over_budget++;
            free(decisions[i].because);
        }
        selection->rules[i] = decisions[i].rule;
        selection->in_order[i] = decisions[i].in_order;
        free(decisions[i].prospects);
    }
    free(decisions);
}

/* An older recording also differs by changes that later runs have tested, so only the newest's are listed. */
static void describe(Selection *selection, const Analyses *analyses) {
    const char *everything = NULL;
    bool is_everything = true;
    for (const Analysis *at = analyses->all; at < analyses->all + analyses->count; at++) {
        bool is_newest =
            at + 1 == analyses->all + analyses->count || at[1].evidence.group != at->evidence.group;
        for (uint32_t i = 0; is_newest && i < at->impact.changes.count; i++)
            name_table_add(&selection->changes, text_of(name_table_name(&at->impact.changes, i)));
        everything = impact_everything(&at->impact);
        is_everything &= everything != NULL;
        if (at->checkout.root && !selection->root) {
            selection->recorded_root = copy_string(at->checkout.recorded_root);
            selection->root = copy_string(at->checkout.root);
        }
    }
    selection->everything = is_everything && everything ? copy_string(everything) : NULL;
}

void selection_make(Selection *selection, Analyses *analyses, int64_t budget_ns) {
    *selection = (Selection){0};
    choose(selection, roster_make(analyses->all, analyses->count), budget_ns);
    describe(selection, analyses);
}

void selection_release(Selection *selection) {
    for (uint32_t i = 0; i < selection->suite.test_count; i++)
        free(selection->because[i]);
    free(selection->because);
    free((void *)selection->rules);
    free(selection->in_order);
    free(selection->tests);
    free(selection->costliest);
    free(selection->everything);
    free(selection->recorded_root);
    free(selection->root);
    name_table_release(&selection->changes);
    suite_release(&selection->suite);
    *selection = (Selection){0};
}
