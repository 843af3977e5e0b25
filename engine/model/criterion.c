#include "model/criterion.h"

#include <stdio.h>

const char *const criterion_names[CRITERION_KIND_COUNT + 1] = {"path",   "context", "edge",
                                                               "method", "branch",  NULL};

bool criterion_has(Criterion criterion, CriterionKind kind) {
    return kind == criterion.kind || (criterion.joined & 1U << kind);
}

Criterion criterion_without_branches(Criterion criterion) {
    criterion.joined &= ~(1U << CRITERION_BRANCH);
    return criterion.kind == CRITERION_BRANCH ? (Criterion){0} : criterion;
}

static bool set_kinds(Criterion *criterion, unsigned kinds) {
    if (kinds == 0)
        return false;
    criterion->kind = (CriterionKind)__builtin_ctz(kinds);
    criterion->joined = kinds & (kinds - 1);
    return true;
}

bool criterion_parse(const char *text, Criterion *criterion) {
    for (unsigned kinds = 0;; text++) {
        Text word = {text, strcspn(text, "+")};
        int kind = 0;
        while (kind < CRITERION_KIND_COUNT && !text_is(word, criterion_names[kind]))
            kind++;
        if (kind == CRITERION_KIND_COUNT)
            return false;
        kinds |= 1U << kind;
        text += word.length;
        if (!*text)
            return set_kinds(criterion, kinds);
    }
}

CriterionName criterion_name(Criterion criterion) {
    CriterionName name = {""};
    for (CriterionKind kind = 0; kind < CRITERION_KIND_COUNT; kind++) {
        size_t length = strlen(name.text);
        if (criterion_has(criterion, kind))
            snprintf(name.text + length, sizeof name.text - length, "%s%s", length ? "+" : "",
                     criterion_names[kind]);
    }
    return name;
}

const char *criterion_noun(Criterion criterion) {
    return criterion.joined ? "requirement" : criterion_names[criterion.kind];
}
