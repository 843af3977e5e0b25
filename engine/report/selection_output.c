#include "report/selection_output.h"

#include "model/metrics.h"
#include "report/cost_json.h"
#include "report/plan_file.h"
#include "support/human.h"
#include "support/terminal.h"

enum { SHOWN = 10 };

static int64_t cost_of(const Selection *selection) {
    return selection_cost(&selection->suite, selection->tests, selection->count);
}

static void print_remainder(FILE *out, uint32_t count) {
    if (count > SHOWN)
        fprintf(out, "  and %s more; --json lists them all\n", human_count(count - SHOWN).text);
}

static void print_changes(FILE *out, const NameTable *changes) {
    if (changes->count > 0)
        fprintf(out, "\n%s:\n", human_plural(changes->count, "change").text);
    for (uint32_t i = 0; i < changes->count && i < SHOWN; i++)
        fprintf(out, "  %s\n", printable(name_table_name(changes, i)).text);
    print_remainder(out, changes->count);
}

static void print_tests(FILE *out, const Selection *selection) {
    if (selection->count > 0)
        fputs("\nIn this order:\n", out);
    for (uint32_t i = 0; i < selection->count && i < SHOWN; i++) {
        uint32_t test = selection->tests[i];
        fprintf(out, "  %s\n      %s\n", printable(selection->suite.tests[test].name).text,
                printable(selection->because[test]).text);
    }
    print_remainder(out, selection->count);
}

void selection_print(FILE *out, const Selection *selection) {
    int64_t total_ns = suite_total_cost(&selection->suite);
    fprintf(out, "Selected %s of %s: %s of %s (%s)\n", human_count(selection->count).text,
            human_plural(selection->suite.test_count, "test").text, human_duration(cost_of(selection)).text,
            human_duration(total_ns).text, human_share((double)cost_of(selection), (double)total_ns).text);
    if (selection->everything)
        fprintf(out, "Every test is affected: %s\n", printable(selection->everything).text);
    else if (selection->changes.count == 0)
        fputs("The compiled code is as it was recorded.\n", out);
    print_changes(out, &selection->changes);
    if (!selection->everything)
        print_tests(out, selection);
}

json_t *selection_json(const Selection *selection) {
    json_t *object = json_object(), *tests = json_array(), *reasons = json_object(), *rules = json_object(),
           *changes = json_array();
    for (uint32_t i = 0; i < selection->count; i++) {
        uint32_t test = selection->tests[i];
        json_push(tests, json_text(selection->suite.tests[test].name));
        json_put(reasons, json_string_value(json_array_get(tests, i)), json_text(selection->because[test]));
        json_put(rules, json_string_value(json_array_get(tests, i)), json_text(selection->rules[test]));
    }
    for (uint32_t i = 0; i < selection->changes.count; i++)
        json_push(changes, json_text(name_table_name(&selection->changes, i)));
    json_put(object, "tests", tests);
    json_put(object, "total_tests", json_integer(selection->suite.test_count));
    put_costs(object, &selection->suite, selection->tests, selection->count);
    json_put(object, "over_budget", json_integer(selection->over_budget));
    json_put(object, "everything", json_text(selection->everything));
    json_put(object, "changes", changes);
    json_put(object, "reasons", reasons);
    json_put(object, "rules", rules);
    return object;
}

bool selection_write_plan(const Selection *selection, const char *budget, const char *path, Error *error) {
    PlanNote notes[] = {{"made-by", "select"}, {"budget", budget}};
    PlanDraft draft = {&selection->suite,
                       selection->tests,
                       selection->count,
                       (const char *const *)selection->because,
                       notes,
                       2,
                       selection->rules,
                       NULL};
    return plan_write(&draft, path, error);
}
