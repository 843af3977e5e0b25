#include "report/summary.h"

#include "model/metrics.h"
#include "model/shortfalls.h"
#include "model/tally.h"
#include "os/os.h"
#include "report/answer_json.h"
#include "report/cost_json.h"
#include "support/human.h"
#include "support/terminal.h"

#include <stdlib.h>
#include <time.h>

enum { FEW = 3, SLOWEST = 5 };

static int64_t setup_cost(const Suite *suite) {
    int64_t cost = 0;
    for (uint32_t i = 0; i < suite->class_count; i++)
        cost += suite->classes[i].setup_ns;
    return cost;
}

static uint64_t entry_count(const Suite *suite) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < suite->test_count; i++)
        count += suite->tests[i].covers.count;
    return count;
}

static Human utc_time(int64_t unix_ns, bool for_people) {
    Human text;
    struct tm parts;
    gmtime_r(&(time_t){unix_ns / 1000000000}, &parts);
    strftime(text.text, sizeof text.text, for_people ? "%Y-%m-%d %H:%M UTC" : "%Y-%m-%dT%H:%M:%SZ", &parts);
    return text;
}

static void print_names(FILE *out, const char *label, const NameTable *names, bool all) {
    for (uint32_t i = 0; i < names->count && (all || i < FEW); i++)
        fprintf(out, "%-11s%s\n", i ? "" : label, printable(name_table_name(names, i)).text);
    if (!all && names->count > FEW)
        fprintf(out, "%-11sand %u more\n", "", names->count - FEW);
}

static void print_outcomes(FILE *out, const Suite *suite, const Tally *tally) {
    fprintf(out, "Tests      %s in %s", human_count(suite->test_count).text,
            human_plural(suite->class_count, "class").text);
    const char *separator = ": ";
    for (size_t i = 0; i < OUTCOME_NAME_COUNT; i++) {
        const char *name = tally->outcomes[i].name;
        if (tally->outcomes[i].count == 0)
            continue;
        fprintf(out, "%s%s %s", separator, human_count(tally->outcomes[i].count).text,
                strcmp(name, "cut_short") == 0 ? "cut short" : name);
        separator = ", ";
    }
    if (tally->flaky_count > 0)
        fprintf(out, "; %s flaky", human_count(tally->flaky_count).text);
    fputc('\n', out);
}

static void print_recording(FILE *out, const Input *input, bool all) {
    const Recording *recording = &input->recording;
    Tally tally = tally_of(recording);
    fprintf(out, "Recording  %s%s\n", printable(input->label).text,
            recording->partial ? " (partial: it ran under a plan)" : "");
    fprintf(out, "Started    %s; %s in %s\n", utc_time(recording->start_unix_ns, true).text,
            human_plural(recording->run_count, "run").text, human_plural(recording->jvm_count, "JVM").text);
    print_names(out, "Java", &tally.java_versions, all);
    print_names(out, tally.modules.count > 1 ? "Modules" : "Module", &tally.modules, all);
    print_outcomes(out, &input->suite, &tally);
    fprintf(out, "Time       %s, of which %s is class set-up",
            human_duration(suite_total_cost(&input->suite)).text,
            human_duration(setup_cost(&input->suite)).text);
    if (input->suite.shared_count > 0)
        fprintf(out, " and %s once-only work", human_duration(suite_shared_cost(&input->suite)).text);
    else if (tally.initializer_ns > 0)
        fprintf(out, "; static initializers add %s", human_duration(tally.initializer_ns).text);
    fputs(recording->time_only ? "\nReached    not recorded (record=time)" : "\nReached    ", out);
    for (int kind = 0; !recording->time_only && kind < tally.kind_count; kind++)
        fprintf(out, "%s%s", kind ? ", " : "", human_plural(tally.reached[kind], criterion_names[kind]).text);
    fputc('\n', out);
    if (tally.unstable_paths > 0)
        fprintf(out, "Unstable   %s that no test reached every time\n",
                human_plural(tally.unstable_paths, "path").text);
    if (!recording->time_only && tally.reached[CRITERION_METHOD] == 0)
        fputs(
            "           No production code was seen: name it with --agent include=PACKAGE when recording.\n",
            out);
    tally_release(&tally);
}

static void print_matrix(FILE *out, const Input *input) {
    const Suite *suite = &input->suite;
    fprintf(out, "Matrix     %s\nTests      %s\n", printable(input->label).text,
            human_count(suite->test_count).text);
    fprintf(out, "Time       %s\n", human_duration(suite_total_cost(suite)).text);
    fprintf(out, "Covered    %s, %s times in all\n",
            human_plural(suite->requirement_count, "requirement").text, human_count(entry_count(suite)).text);
}

static int compare_slower(const void *a, const void *b, void *tests) {
    uint32_t i = *(const uint32_t *)a, j = *(const uint32_t *)b;
    int64_t x = ((const SuiteTest *)tests)[i].cost_ns, y = ((const SuiteTest *)tests)[j].cost_ns;
    return x != y ? (x < y) - (x > y) : (i > j) - (i < j);
}

static void print_slowest(FILE *out, const Suite *suite, bool all) {
    uint32_t *order = order_original(suite);
    os_sort(order, suite->test_count, sizeof *order, compare_slower, suite->tests);
    fputs("\nSlowest tests\n", out);
    for (uint32_t i = 0; i < suite->test_count && (all || i < SLOWEST); i++)
        fprintf(out, "  %9s  %s\n", human_duration(suite->tests[order[i]].cost_ns).text,
                printable(suite->tests[order[i]].name).text);
    free(order);
}

static void print_rest(FILE *out, size_t count, bool all) {
    if (!all && count > FEW)
        fprintf(out, "  and %s more; --all lists them\n", human_count(count - FEW).text);
}

static void print_always_kept(FILE *out, const Suite *suite, bool all) {
    for (int reason = KEEP_NOT_FORCED + 1; reason < KEEP_REASON_COUNT; reason++) {
        size_t count = 0;
        for (uint32_t i = 0; i < suite->test_count; i++) {
            if (suite->tests[i].keep != (KeepReason)reason)
                continue;
            if (count++ == 0)
                fprintf(out, "\nAlways kept: %s\n", keep_reason_label((KeepReason)reason));
            if (all || count <= FEW)
                fprintf(out, "  %s\n", printable(suite->tests[i].name).text);
        }
        print_rest(out, count, all);
    }
}

static void print_shortfalls(FILE *out, const Recording *recording, bool all) {
    Shortfalls shortfalls = shortfalls_of(recording);
    bool any = false;
    for (const Shortfall *kind = shortfalls.kinds; kind < shortfalls.kinds + SHORTFALL_KINDS; kind++) {
        if (kind->count > 0)
            fprintf(out, "\nMissing: %s\n", kind->what);
        for (size_t i = 0; i < kind->count && (all || i < FEW); i++)
            fprintf(out, "  %s\n", printable(kind->items[i]).text);
        print_rest(out, kind->count, all);
        any |= kind->count > 0;
    }
    if (!any && !recording->partial)
        fputs("\nEvery test that ran was recorded in full.\n", out);
    shortfalls_release(&shortfalls);
}

void summary_print(FILE *out, const Input *input, bool all) {
    if (input->is_matrix)
        print_matrix(out, input);
    else
        print_recording(out, input, all);
    print_slowest(out, &input->suite, all);
    if (!input->recording.time_only)
        print_always_kept(out, &input->suite, all);
    if (!input->is_matrix)
        print_shortfalls(out, &input->recording, all);
}

static json_t *names_json(const NameTable *names) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < names->count; i++)
        json_push(array, json_text(name_table_name(names, i)));
    return array;
}

static json_t *shortfalls_json(const Recording *recording) {
    Shortfalls shortfalls = shortfalls_of(recording);
    json_t *object = json_object();
    for (const Shortfall *kind = shortfalls.kinds; kind < shortfalls.kinds + SHORTFALL_KINDS; kind++) {
        if (kind->count > 0)
            json_put(object, kind->key, json_array());
        for (size_t i = 0; i < kind->count; i++)
            json_push(json_object_get(object, kind->key), json_text(kind->items[i]));
    }
    shortfalls_release(&shortfalls);
    return object;
}

static void add_recording(json_t *object, const Recording *recording) {
    Tally tally = tally_of(recording);
    json_t *outcomes = json_object(), *reached = json_object();
    for (size_t i = 0; i < OUTCOME_NAME_COUNT; i++)
        json_put(outcomes, tally.outcomes[i].name, json_integer(tally.outcomes[i].count));
    for (int kind = 0; kind < tally.kind_count; kind++)
        json_put(reached, criterion_names[kind], json_integer(tally.reached[kind]));
    json_put(object, "started", json_text(utc_time(recording->start_unix_ns, false).text));
    json_put(object, "runs", json_integer(recording->run_count));
    json_put(object, "jvms", json_integer(recording->jvm_count));
    json_put(object, "partial", json_boolean(recording->partial));
    json_put(object, "time_only", json_boolean(recording->time_only));
    json_put(object, "modules", names_json(&tally.modules));
    json_put(object, "java_versions", names_json(&tally.java_versions));
    json_put(object, "outcomes", outcomes);
    json_put(object, "flaky", json_integer(tally.flaky_count));
    json_put(object, "initializer_ms", json_ms(tally.initializer_ns));
    json_put(object, "reached", reached);
    json_put(object, "unstable_paths", json_integer(tally.unstable_paths));
    json_put(object, "missing", shortfalls_json(recording));
    tally_release(&tally);
}

json_t *summary_json(const Input *input) {
    const Suite *suite = &input->suite;
    json_t *object = json_object();
    json_put(object, "input", json_text(input->label));
    json_put(object, "kind", json_text(input->is_matrix ? "matrix" : "recording"));
    json_put(object, "total_tests", json_integer(suite->test_count));
    json_put(object, "classes", json_integer(suite->class_count));
    json_put(object, "requirements", json_integer(suite->requirement_count));
    put_total_cost(object, suite);
    json_put(object, "setup_ms", json_ms(setup_cost(suite)));
    json_put(object, "always_kept", always_kept_json(suite));
    if (!input->is_matrix)
        add_recording(object, &input->recording);
    return object;
}
