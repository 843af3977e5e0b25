#include "model/suite.h"

#include "support/memory.h"
#include "support/suggest.h"

#include <assert.h>
#include <fnmatch.h>
#include <stdlib.h>

/* Bounds the walks up from a test; no real class is nested this deep. */
enum { DEEPEST_NESTING = 32 };

void suite_release(Suite *suite) {
    for (uint32_t i = 0; i < suite->test_count; i++) {
        free(suite->tests[i].name);
        free(suite->tests[i].covers.ids);
        free(suite->tests[i].needs.ids);
    }
    for (uint32_t i = 0; i < suite->class_count; i++) {
        free(suite->classes[i].name);
        free(suite->classes[i].covers.ids);
    }
    for (uint32_t i = 0; i < suite->shared_count; i++)
        free(suite->shared[i].name);
    free(suite->shared);
    free(suite->weights);
    free(suite->tests);
    free(suite->classes);
    *suite = (Suite){0};
}

Text class_of_test(const char *name) {
    return (Text){name, strcspn(name, "#")};
}

Text outer_class_of(Text class_name) {
    for (size_t end = class_name.length; end > 2 && class_name.chars[end - 2] != '.'; end--) {
        char before = class_name.chars[end - 3];
        if (class_name.chars[end - 2] == '$' && before != '$' && before != '.')
            return (Text){class_name.chars, end - 2};
    }
    return (Text){"", 0};
}

typedef struct {
    Suite *suite;
    size_t capacity;
    NameTable names; /* indexed as the classes are */
    const NameTable *standalone;
} ClassBuilder;

/* `key` differs from `name` only for a test without '#', which must not join a real class. */
static uint32_t add_class(ClassBuilder *builder, Text key, Text name, uint32_t parent) {
    Suite *suite = builder->suite;
    uint32_t index = name_table_add(&builder->names, key);
    assert(parent == NO_CLASS || parent < index);
    if (index == suite->class_count) {
        RESERVE(suite->classes, builder->capacity, (size_t)index + 1);
        suite->classes[suite->class_count++] = (SuiteClass){.name = copy_text(name), .parent = parent};
    }
    return index;
}

static uint32_t class_named(ClassBuilder *builder, Text name, unsigned depth) {
    uint32_t index = name_table_find(&builder->names, name);
    if (index != NAME_NOT_FOUND)
        return index;
    Text outer = outer_class_of(name);
    bool nested = outer.length > 0 && depth < DEEPEST_NESTING &&
                  !(builder->standalone && name_table_find(builder->standalone, name) != NAME_NOT_FOUND);
    return add_class(builder, name, name, nested ? class_named(builder, outer, depth + 1) : NO_CLASS);
}

void suite_assign_classes(Suite *suite, const NameTable *standalone) {
    ClassBuilder builder = {.suite = suite, .standalone = standalone};
    for (uint32_t i = 0; i < suite->test_count; i++) {
        SuiteTest *test = &suite->tests[i];
        Text name = class_of_test(test->name);
        if (test->name[name.length] == '#')
            test->class_index = class_named(&builder, name, 0);
        else
            test->class_index = add_class(&builder, (Text){name.chars, name.length + 1}, name, NO_CLASS);
    }
    name_table_release(&builder.names);
}

static IdSet covers_at(const Suite *suite, size_t holder) {
    return holder < suite->test_count ? suite->tests[holder].covers
                                      : suite->classes[holder - suite->test_count].covers;
}

uint32_t *suite_drop_uncovered(Suite *suite) {
    assert(!suite->weights);
    size_t holders = (size_t)suite->test_count + suite->class_count;
    uint32_t *renumbered = NEW_ARRAY(uint32_t, suite->requirement_count);
    for (size_t holder = 0; holder < holders; holder++) {
        IdSet covers = covers_at(suite, holder);
        for (uint32_t i = 0; i < covers.count; i++)
            renumbered[covers.ids[i]] = 1;
    }
    uint32_t *former = NEW_ARRAY(uint32_t, suite->requirement_count);
    uint32_t count = 0;
    for (uint32_t id = 0; id < suite->requirement_count; id++) {
        if (renumbered[id]) {
            former[count] = id;
            renumbered[id] = count++;
        }
    }
    for (size_t holder = 0; holder < holders && count < suite->requirement_count; holder++) {
        IdSet covers = covers_at(suite, holder);
        for (uint32_t i = 0; i < covers.count; i++)
            covers.ids[i] = renumbered[covers.ids[i]];
    }
    free(renumbered);
    suite->requirement_count = count;
    return former;
}

uint32_t suite_ordered_class(const Suite *suite, uint32_t test) {
    uint32_t outermost = NO_CLASS;
    for (uint32_t at = suite->tests[test].class_index; at != NO_CLASS; at = suite->classes[at].parent)
        if (suite->classes[at].ordered)
            outermost = at;
    return outermost;
}

uint32_t suite_outermost_class(const Suite *suite, uint32_t test) {
    uint32_t at = suite->tests[test].class_index;
    while (suite->classes[at].parent != NO_CLASS)
        at = suite->classes[at].parent;
    return at;
}

uint32_t *suite_class_contexts(const Suite *suite) {
    uint32_t *contexts = NEW_ARRAY(uint32_t, suite->class_count);
    for (uint32_t i = 0; i < suite->class_count; i++)
        contexts[i] = NO_CONTEXT;
    for (uint32_t test = 0; test < suite->test_count; test++) {
        uint32_t *context = &contexts[suite_outermost_class(suite, test)];
        IdSet needs = suite->tests[test].needs;
        for (uint32_t i = 0; i < needs.count; i++) {
            const SharedCost *shared = &suite->shared[needs.ids[i]];
            if (shared->is_context &&
                (*context == NO_CONTEXT || shared->cost_ns > suite->shared[*context].cost_ns))
                *context = needs.ids[i];
        }
    }
    return contexts;
}

IdSet suite_covers_with_setup(const Suite *suite, uint32_t test) {
    IdSet covers = id_set_copy(suite->tests[test].covers);
    for (uint32_t at = suite->tests[test].class_index; at != NO_CLASS; at = suite->classes[at].parent)
        id_set_add_all(&covers, suite->classes[at].covers);
    return covers;
}

/* Equality comes first, since a name may hold brackets or a backslash. */
static bool matches(const char *pattern, const char *name) {
    return strcmp(pattern, name) == 0 || fnmatch(pattern, name, 0) == 0;
}

uint32_t suite_keep_matching(Suite *suite, const char *pattern) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < suite->test_count; i++) {
        SuiteTest *test = &suite->tests[i];
        bool match =
            matches(pattern, test->name) || (test->former_name && matches(pattern, test->former_name));
        for (uint32_t at = test->class_index; !match && at != NO_CLASS; at = suite->classes[at].parent)
            match = matches(pattern, suite->classes[at].name);
        if (match && test->keep == KEEP_NOT_FORCED)
            test->keep = KEEP_PINNED;
        count += match;
    }
    return count;
}

static bool ends_with_part(const char *whole, const char *part) {
    size_t length = strlen(whole), start = length - strlen(part);
    return text_ends_with(text_of(whole), part) && start > 0 && strchr(".$#", whole[start - 1]);
}

bool suite_find_test(const Suite *suite, const char *name, uint32_t *test, Error *error) {
    uint32_t endings = 0, other = 0;
    for (uint32_t i = 0; i < suite->test_count; i++) {
        if (strcmp(suite->tests[i].name, name) == 0) {
            *test = i;
            return true;
        }
        if (ends_with_part(suite->tests[i].name, name))
            *(endings++ ? &other : test) = i;
    }
    if (endings > 0)
        return endings == 1 || error_set(error, "'%s' could be %s or %s; give more of the name", name,
                                         suite->tests[*test].name, suite->tests[other].name);
    Suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < suite->test_count; i++)
        suggestion_offer(&suggestion, suite->tests[i].name);
    if (suggestion.best)
        return error_set(error, "there is no test '%s'; did you mean '%s'?", name, suggestion.best);
    return error_set(error, "there is no test '%s'; a test is named like com.acme.CartTest#total", name);
}

void suite_index_names(const Suite *suite, NameTable *names) {
    for (uint32_t i = 0; i < suite->test_count; i++)
        name_table_add(names, text_of(suite->tests[i].name));
}

static const struct {
    const char *key, *label, *phrase;
} keep_reasons[KEEP_REASON_COUNT] = {
    [KEEP_NOT_FORCED] = {"none", "not forced", "is not forced"},
    [KEEP_FAILED] = {"failed", "failed", "failed"},
    [KEEP_FLAKY] = {"flaky", "flaky", "both passed and failed"},
    [KEEP_CUT_SHORT] = {"cut_short", "cut short", "was cut short"},
    [KEEP_INCOMPLETE] = {"incomplete", "incomplete", "may have unrecorded paths"},
    [KEEP_NOT_RUN] = {"not_run", "disabled or aborted", "was disabled or stopped by an assumption"},
    [KEEP_NO_PRODUCTION_CODE] = {"no_production_code", "without production code",
                                 "reached no production code"},
    [KEEP_UNSTABLE] = {"unstable", "unstable", "took different paths in every run"},
    [KEEP_MARKED] = {"marked", "marked coppice-always", "is marked coppice-always"},
    [KEEP_CHAINED] = {"chained", "in the declared order of classes",
                      "is in a class whose place in the order is declared"},
    [KEEP_PINNED] = {"pinned", "pinned", "is pinned"},
};

const char *keep_reason_phrase(KeepReason reason) {
    return keep_reasons[reason].phrase;
}

const char *keep_reason_key(KeepReason reason) {
    return keep_reasons[reason].key;
}

const char *keep_reason_label(KeepReason reason) {
    return keep_reasons[reason].label;
}
