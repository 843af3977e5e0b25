#include "baseline/ledger.h"

#include "baseline/idle_classes.h"
#include "baseline/orders.h"
#include "format/schedule.h"
#include "model/suite.h"
#include "support/memory.h"

#include <stdlib.h>

static const char *kept(Ledger *ledger, const char *text) {
    return name_table_name(&ledger->texts, name_table_add(&ledger->texts, text_of(text)));
}

/* Whether it was new to the table. */
static bool add_test(NameTable *table, const Plan *verdict, const char *name) {
    char *key = format_string("%s %s", plan_note(verdict, VERDICT_SLOT, 0), name);
    uint32_t count = table->count;
    name_table_add(table, text_of(key));
    free(key);
    return table->count > count;
}

static RanTest explain(Ledger *ledger, const Plan *verdict, const Scope *test) {
    const PlanEntry *entry = plan_find(verdict, text_of(test->name));
    const char *everything = plan_note(verdict, VERDICT_EVERYTHING, 0), *because = "it is new",
               *rule = "new-test";
    if (entry && entry->run && entry->because && entry->rule) {
        because = entry->because;
        rule = entry->rule;
    } else if (everything) {
        because = everything;
        rule = "everything";
    } else if (entry) {
        because = "a marker, a declared order or its runner demands it";
        rule = "framework";
    }
    return (RanTest){kept(ledger, test->name), kept(ledger, because), kept(ledger, rule),
                     test->executions[0].start_unix_ns};
}

/* Whether the verdict skips the test, or all tests of the class. */
static bool skips(const Plan *verdict, const char *name, bool is_class) {
    bool is_named = false;
    for (const PlanEntry *at = verdict->tests.entries; at < verdict->tests.entries + verdict->tests.count;
         at++) {
        if (!text_starts_with(text_of(at->name), name))
            continue;
        char next = at->name[strlen(name)];
        if (is_class ? next != '#' && next != '$' : next != '\0')
            continue;
        if (at->run)
            return false;
        is_named = true;
    }
    return is_named;
}

static void add_failures(Ledger *ledger, const Plan *verdict, const Recording *recording, bool are_classes) {
    const ScopeList *list = are_classes ? &recording->classes : &recording->tests;
    for (const Scope *scope = list->scopes; scope < list->scopes + list->count; scope++) {
        if (scope->outcome != OUTCOME_FAILED)
            continue;
        name_table_add(&ledger->failed, text_of(scope->name));
        if (plan_note(verdict, VERDICT_AUDITED, 0) &&
            (skips(verdict, scope->name, are_classes) || idle_classes_hide(verdict, recording, scope->name)))
            name_table_add(&ledger->missed, text_of(scope->name));
    }
}

static void add_class_of(Ledger *ledger, const char *test) {
    name_table_add(&ledger->classes, class_of_test(test));
    name_table_add(&ledger->classes, outermost_class_of(text_of(test)));
}

static void add_notes(Ledger *ledger, const Plan *verdict) {
    const char *damage = plan_note(verdict, VERDICT_DAMAGE, 0),
               *costliest = plan_note(verdict, VERDICT_COSTLIEST, 0);
    uint32_t slot_count = ledger->slots.count;
    if (name_table_add(&ledger->slots, text_of(plan_note(verdict, VERDICT_SLOT, 0))) == slot_count)
        ledger->full_ns += verdict_number(verdict, VERDICT_TOTAL_NS);
    ledger->chosen_ns += verdict_number(verdict, VERDICT_SELECTED_NS);
    if (damage)
        name_table_add(&ledger->damages, text_of(damage));
    int64_t ns = verdict_number(verdict, VERDICT_COSTLIEST_NS);
    if (costliest && ledger->costliest == kept(ledger, costliest)) {
        ledger->costliest_ns += ns;
    } else if (costliest && ns >= ledger->costliest_ns) {
        ledger->costliest = kept(ledger, costliest);
        ledger->costliest_ns = ns;
    }
    ledger->has_jacoco |= plan_note(verdict, VERDICT_JACOCO, 0) != NULL;
}

void ledger_add(Ledger *ledger, const Plan *verdict, const Recording *recording) {
    add_notes(ledger, verdict);
    bool has_jvm = plan_note(verdict, VERDICT_LAYER, 0), has_run = false;
    for (const PlanEntry *at = verdict->tests.entries; at < verdict->tests.entries + verdict->tests.count;
         at++) {
        add_test(&ledger->known, verdict, at->name);
        add_class_of(ledger, at->name);
        if (at->because && has_jvm)
            add_test(&ledger->due, verdict, at->name);
    }
    for (uint32_t i = 0; i < recording->classes.count; i++)
        add_class_of(ledger, recording->classes.scopes[i].name);
    for (const Scope *test = recording->tests.scopes; test < recording->tests.scopes + recording->tests.count;
         test++) {
        add_test(&ledger->known, verdict, test->name);
        add_class_of(ledger, test->name);
        has_run |= test->outcome != OUTCOME_SKIPPED;
        if (add_test(&ledger->done, verdict, test->name) && test->outcome != OUTCOME_SKIPPED) {
            RESERVE(ledger->ran, ledger->ran_capacity, ledger->ran_count + 1);
            ledger->ran[ledger->ran_count++] = explain(ledger, verdict, test);
            ledger->newcomers_ns += plan_find(verdict, text_of(test->name)) ? 0 : test->cost_ns;
        }
    }
    add_failures(ledger, verdict, recording, false);
    add_failures(ledger, verdict, recording, true);
    ledger->idle_module = has_run ? NULL : kept(ledger, plan_note(verdict, VERDICT_MODULE, 0));
}

static int compare_starts(const void *left, const void *right) {
    const RanTest *a = left, *b = right;
    return a->start_unix_ns != b->start_unix_ns ? (a->start_unix_ns > b->start_unix_ns) * 2 - 1
                                                : strcmp(a->name, b->name);
}

void ledger_close_pass(Ledger *ledger, size_t ran_before) {
    if (ledger->ran_count > ran_before)
        qsort(ledger->ran + ran_before, ledger->ran_count - ran_before, sizeof *ledger->ran, compare_starts);
    ledger->passes++;
}

uint32_t ledger_still_due(const Ledger *ledger) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < ledger->due.count; i++)
        count += name_table_find(&ledger->done, text_of(name_table_name(&ledger->due, i))) == NAME_NOT_FOUND;
    return count;
}

void ledger_release(Ledger *ledger) {
    NameTable *tables[] = {&ledger->known,   &ledger->done,   &ledger->due,
                           &ledger->classes, &ledger->failed, &ledger->missed,
                           &ledger->damages, &ledger->slots,  &ledger->texts};
    for (size_t i = 0; i < sizeof tables / sizeof(NameTable *); i++)
        name_table_release(tables[i]);
    free(ledger->ran);
    *ledger = (Ledger){0};
}
