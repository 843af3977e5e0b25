#include "explain/plan_coverage.h"
#include "model/former_names.h"
#include "report/page/page.h"
#include "support/human.h"
#include "support/json.h"
#include "support/memory.h"

#include <stdlib.h>

static char *reason_to_run(const Page *page, const PlanCoverage *coverage, uint32_t test) {
    const SuiteTest *row = &page->suite->tests[test];
    const PlanEntry *entry = page->plan ? plan_entry_of_test(page->plan, row) : NULL;
    if (page->plan && !entry)
        return copy_string("not named in the plan");
    if (entry && entry->because)
        return copy_string(entry->because);
    if (row->keep != KEEP_NOT_FORCED)
        return format_string("because it %s", keep_reason_phrase(row->keep));
    uint32_t unique = count_unique_in_plan(coverage, test);
    if (unique > 0)
        return format_string("the only kept test for %s",
                             human_plural(unique, input_requirement_noun(page->input)).text);
    return copy_string(suite_ordered_class(page->suite, test) != NO_CLASS ? "its class has a declared order"
                                                                          : "");
}

static void put_fate(json_t *row, const Page *page, const PlanCoverage *coverage, uint32_t test) {
    json_put(row, "runs", json_boolean(coverage->runs[test]));
    if (coverage->runs[test]) {
        char *reason = reason_to_run(page, coverage, test);
        json_put(row, "why", json_text(reason));
        free(reason);
        return;
    }
    StandIns stand_ins = stand_ins_for(coverage, test);
    json_t *tests = json_array();
    for (size_t i = 0; i < stand_ins.tests.count; i++)
        json_push(tests, json_integer(stand_ins.tests.ids[i]));
    json_put(row, "covered_by", tests);
    json_put(row, "missed", json_integer(stand_ins.missed.count));
    stand_ins_release(&stand_ins);
}

static const char *trouble_of(const Scope *test) {
    if (test->outcome == OUTCOME_FAILED)
        return "failed";
    if (test->flags & SCOPE_CUT_SHORT)
        return "cut short";
    return test->flaky ? "flaky" : test->flags & SCOPE_INCOMPLETE ? "incomplete" : NULL;
}

static json_t *history_json(const Nights *nights, const char *name) {
    json_t *times = json_array();
    for (uint32_t night = 0; night < nights->count; night++) {
        const Scope *test = scope_named(&nights->recordings[night].tests, name);
        json_push(times, test ? json_ms(test->cost_ns) : json_null());
    }
    return times;
}

static void mark_slower(json_t *rows, const Page *page) {
    const NameTable *names = &nights_new(page->nights)->tests.names;
    for (size_t i = 0; page->diff && i < page->diff->timing.tests.count; i++) {
        uint32_t test = name_table_find(names, text_of(page->diff->timing.tests.items[i].key.name));
        json_put(json_array_get(rows, test), "slower", json_true());
    }
}

json_t *page_test_rows(const Page *page) {
    PlanCoverage coverage = plan_coverage_of(page->suite, page->tests, page->test_count);
    json_t *rows = json_array();
    for (uint32_t index = 0; index < page->suite->test_count; index++) {
        const SuiteTest *test = &page->suite->tests[index];
        json_t *row = json_object();
        json_put(row, "name", json_text(test->name));
        json_put(row, "ms", json_ms(test->cost_ns));
        json_put(row, "covers", json_integer(test->covers.count));
        json_put(row, "unique", json_integer(count_unique(&coverage, index)));
        json_put(row, "trouble", json_text(trouble_of(&nights_new(page->nights)->tests.scopes[index])));
        json_put(row, "history", history_json(page->nights, test->name));
        put_fate(row, page, &coverage, index);
        json_push(rows, row);
    }
    for (uint32_t position = 0; position < page->test_count; position++)
        json_put(json_array_get(rows, page->tests[position]), "position", json_integer(position));
    mark_slower(rows, page);
    plan_coverage_release(&coverage);
    return rows;
}
