#include "report/launch/ledger_output.h"

#include "report/launch/troubles.h"
#include "support/human.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/terminal.h"

#include <stdlib.h>

enum { MOST_RULES_SHOWN = 3 };

void announce_another_pass(Unfinished why) {
    notice("running the command again, since %s",
           why.shares_anew ? "a test now writes state that others read, and they have not run with that"
                           : "the tests no longer cover all that JaCoCo's earlier data showed");
}

static int64_t saved_ns(const Ledger *ledger) {
    return ledger->full_ns > ledger->chosen_ns ? ledger->full_ns - ledger->chosen_ns : 0;
}

static void print_count(const Ledger *ledger, const Launch *launch) {
    char *saving = saved_ns(ledger) == 0 || launch->end.status != 0
                       ? copy_string("")
                       : format_string("; that saves about %s of %s", human_duration(saved_ns(ledger)).text,
                                       human_duration(ledger->full_ns + ledger->newcomers_ns).text);
    if (ledger->ran_count == 0 && ledger_still_due(ledger) == 0)
        notice("nothing to run: no change affects any of the %s%s",
               human_plural(ledger->known.count, "test").text, saving);
    else
        notice("ran %s of %s%s", human_count(ledger->ran_count).text,
               human_plural(ledger->known.count, "test").text, saving);
    free(saving);
}

/* The commonest rules, each with the reason of its first test. */
static void print_reasons(const Ledger *ledger) {
    NameTable rules = {0};
    size_t *counts = NEW_ARRAY(size_t, ledger->ran_count), left = ledger->ran_count;
    const RanTest **examples = NEW_ARRAY(const RanTest *, ledger->ran_count);
    for (const RanTest *test = ledger->ran; test < ledger->ran + ledger->ran_count; test++) {
        uint32_t rule = name_table_add(&rules, text_of(test->rule));
        if (counts[rule]++ == 0)
            examples[rule] = test;
    }
    for (int shown = 0; left > 0 && shown < MOST_RULES_SHOWN; shown++) {
        uint32_t most = 0;
        for (uint32_t i = 1; i < rules.count; i++)
            most = counts[i] > counts[most] ? i : most;
        notice("    %s %s: %s", human_count(counts[most]).text, examples[most]->rule,
               examples[most]->because);
        left -= counts[most];
        counts[most] = 0;
    }
    if (left > 0)
        notice("    %s for other reasons, which --json gives", human_count(left).text);
    free((void *)examples);
    free(counts);
    name_table_release(&rules);
}

static void list_table(const NameTable *table, const char *what) {
    list_names((const char *const *)table->names, table->count, what);
}

/* For a command that failed though no test did. */
static void explain_failure(const Ledger *ledger, const Orders *orders, char *const *command) {
    char *source = ledger->idle_module ? build_setting_source(command, "failIfNoTests") : NULL;
    if (source)
        notice("no test was due in module '%s', which fails the build under failIfNoTests (set in %s); turn "
               "that "
               "off for this command",
               ledger->idle_module, source);
    else if (ledger->has_jacoco && !orders->coverage && ledger->done.count < ledger->known.count)
        notice("JaCoCo saw only the tests that ran, so a coverage gate fails; with --coverage it comes out "
               "as in "
               "a full run");
    free(source);
}

void summarize_ledger(const Ledger *ledger, const Launch *launch, const Orders *orders,
                      char *const *command) {
    for (uint32_t i = 0; i < ledger->damages.count; i++)
        notice("a part of the baseline was damaged, and is made anew: %s",
               name_table_name(&ledger->damages, i));
    if (ledger->known.count > 0) {
        print_count(ledger, launch);
        print_reasons(ledger);
    } else {
        notice("no test ran under the agent");
        explain_no_tests(launch);
    }
    if (ledger->costliest && ledger->ran_count > 0)
        notice("the costliest change, at %s: %s", human_duration(ledger->costliest_ns).text,
               ledger->costliest);
    if (ledger_still_due(ledger) > 0)
        notice("still due, as %s left them out: %s", orders->has_budget ? "the budget" : "the command",
               human_plural(ledger_still_due(ledger), "test").text);
    list_table(&ledger->missed, "failed that selection would have missed");
    if (orders->all && ledger->missed.count == 0 && ledger->full_ns > 0)
        notice("selection would have missed no failure");
    if (launch->end.status != 0 && !launch->end.signal && ledger->failed.count == 0)
        explain_failure(ledger, orders, command);
    describe_unseen(launch, "they all ran, and the baseline knows nothing of them");
    if (launch->reports.unseen_count > 0)
        notice("this command also needs tests to have JVMs of their own, which forkCount=0 denies them");
    describe_obstacles(launch, ledger->known.count > 0);
}

static json_t *table_json(const NameTable *table) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < table->count; i++)
        json_push(names, json_text(name_table_name(table, i)));
    return names;
}

json_t *ledger_json(const Ledger *ledger, const Launch *launch, const Orders *orders) {
    json_t *result = json_object(), *tests = json_array(), *reasons = json_object(), *rules = json_object();
    for (size_t i = 0; i < ledger->ran_count; i++) {
        json_push(tests, json_text(ledger->ran[i].name));
        const char *key = json_string_value(json_array_get(tests, i));
        json_put(reasons, key, json_text(ledger->ran[i].because));
        json_put(rules, key, json_text(ledger->ran[i].rule));
    }
    json_put(result, "status", json_integer(launch->end.status));
    json_put(result, "tests", tests);
    json_put(result, "total_tests", json_integer(ledger->known.count));
    json_put(result, "reasons", reasons);
    json_put(result, "rules", rules);
    json_put(result, "failures", table_json(&ledger->failed));
    if (orders->all)
        json_put(result, "missed", table_json(&ledger->missed));
    json_put(result, "still_due", json_integer(ledger_still_due(ledger)));
    json_put(result, "passes", json_integer(ledger->passes));
    json_put(result, "predicted_time_ms", json_ms(ledger->chosen_ns));
    json_put(result, "total_time_ms", json_ms(ledger->full_ns));
    json_put(result, "costliest_change", json_text(ledger->costliest));
    json_put(result, "unseen_modules", unseen_modules_json(launch));
    return result;
}
