#include "hotspots/reasons.h"

#include "select/rules/rules.h"
#include "support/memory.h"

#include <stdlib.h>

/* Up to the clause that names a writer or a reader. */
static char *topic_of(const char *rule, const char *words) {
    const char *clause = strstr(words, ", which ");
    clause = clause ? clause : strstr(words, " before ");
    return format_string("%s %.*s", rule, (int)(clause ? (size_t)(clause - words) : strlen(words)), words);
}

/* `topics` is indexed as the reasons are. Takes over the words. */
static uint32_t add_reason(Reasons *reasons, NameTable *topics, const char *rule, char *words) {
    char *topic = topic_of(rule, words);
    uint32_t index = name_table_add(topics, text_of(topic));
    if (index < reasons->count) {
        free(topic);
        free(words);
        return index;
    }
    RESERVE(reasons->all, reasons->capacity, reasons->count + 1);
    reasons->all[reasons->count++] =
        (Reason){rule, words, topic, .is_direct = strcmp(rule, rule_changed_code.name) == 0};
    return index;
}

static uint32_t cause_to_run(const Impact *impact, uint32_t test) {
    const Finding *finding = &impact->findings[test];
    uint32_t of_jvm = impact_cause_in_jvms(impact, &impact->actors->all[test]);
    return finding->cause != NO_CAUSE ? finding->cause : of_jvm != NO_CAUSE ? of_jvm : finding->demand;
}

/* The change that was supposed goes without saying. */
static char *words_of(const Impact *impact, uint32_t test, const Cause *cause) {
    if (impact->findings[test].cause == NO_CAUSE)
        return copy_string(cause->change);
    const char *link = cause->link ? cause->link : "ran it";
    const char *who = impact->findings[test].inherited ? "its class's set-up" : "it";
    if (name_table_find(&impact->changes, text_of(cause->change)) == NAME_NOT_FOUND)
        return format_string("%s; %s %s", cause->change, who, link);
    int cut = text_ends_with(text_of(link), " that") ? (int)strlen("that") : 0;
    return format_string("%s %.*s%s", who, (int)strlen(link) - cut, link, cut ? "the change" : "");
}

static void complete_ordered_classes(Reasons *reasons, NameTable *topics, const Suite *suite,
                                     const bool *runs) {
    bool *class_runs = NEW_ARRAY(bool, suite->class_count);
    for (uint32_t test = 0; test < suite->test_count; test++)
        if (runs[test] && suite_ordered_class(suite, test) != NO_CLASS)
            class_runs[suite_ordered_class(suite, test)] = true;
    for (uint32_t test = 0; test < suite->test_count; test++) {
        uint32_t ordered = suite_ordered_class(suite, test);
        if (runs[test] || ordered == NO_CLASS || !class_runs[ordered])
            continue;
        uint32_t index =
            add_reason(reasons, topics, "declared-order",
                       format_string("%s runs whole, in a declared order", suite->classes[ordered].name));
        id_list_push(&reasons->all[index].tests, test);
    }
    free(class_runs);
}

Reasons reasons_of(const Impact *impact) {
    Reasons reasons = {0};
    NameTable topics = {0};
    /* By cause, and by whether it is inherited; plus 1. */
    uint32_t *reason_of = NEW_ARRAY(uint32_t, 2 * impact->cause_count);
    bool *runs = NEW_ARRAY(bool, impact->suite->test_count);
    for (uint32_t test = 0; test < impact->suite->test_count; test++) {
        uint32_t index = cause_to_run(impact, test);
        if (index == NO_CAUSE)
            continue;
        const Cause *cause = &impact->causes[index];
        uint32_t *known = &reason_of[2 * index + impact->findings[test].inherited];
        if (!*known)
            *known = 1 + add_reason(&reasons, &topics, cause->rule, words_of(impact, test, cause));
        id_list_push(&reasons.all[*known - 1].tests, test);
        runs[test] = true;
    }
    complete_ordered_classes(&reasons, &topics, impact->suite, runs);
    free(runs);
    free(reason_of);
    name_table_release(&topics);
    return reasons;
}

void reasons_release(Reasons *reasons) {
    for (size_t i = 0; i < reasons->count; i++) {
        free(reasons->all[i].words);
        free(reasons->all[i].topic);
        id_list_release(&reasons->all[i].tests);
    }
    free(reasons->all);
    *reasons = (Reasons){0};
}

IdSet reasons_tests(const Reasons *reasons) {
    IdList all = {0};
    for (size_t i = 0; i < reasons->count; i++)
        for (size_t j = 0; j < reasons->all[i].tests.count; j++)
            id_list_push(&all, reasons->all[i].tests.ids[j]);
    IdSet tests = id_list_take_set(&all);
    id_list_release(&all);
    return tests;
}
