#include "model/tally.h"

#include "model/requirements.h"
#include "model/suite.h"

#include <stdlib.h>

static uint32_t count_distinct(Requirements *requirements, const Recording *recording,
                               IdSet (*keys_of)(Requirements *, const Scope *)) {
    uint32_t *holders = requirements_count_holders(requirements, recording, keys_of);
    uint32_t count = 0;
    for (uint32_t key = 0; key < requirements_key_count(requirements); key++)
        count += holders[key] > 0;
    free(holders);
    return count;
}

static void count_requirements(Tally *tally, const Recording *recording) {
    tally->kind_count = recording_has_branches(recording) ? CRITERION_KIND_COUNT : CRITERION_BRANCH;
    for (int kind = 0; kind < tally->kind_count; kind++) {
        Requirements requirements;
        requirements_init(&requirements, recording->tree, (Criterion){.kind = (CriterionKind)kind});
        tally->reached[kind] = count_distinct(&requirements, recording, requirements_ever);
        if (kind == CRITERION_PATH && recording->run_count > 1)
            tally->unstable_paths =
                tally->reached[kind] - count_distinct(&requirements, recording, requirements_stable);
        requirements_release(&requirements);
    }
}

static void add_property(NameTable *values, const Jvm *jvm, const char *key) {
    if (*jvm_property(jvm, key))
        name_table_add(values, text_of(jvm_property(jvm, key)));
}

Tally tally_of(const Recording *recording) {
    Tally tally = {
        .outcomes = {{"passed", 0}, {"failed", 0}, {"skipped", 0}, {"aborted", 0}, {"cut_short", 0}}};
    for (uint32_t i = 0; i < recording->tests.count; i++) {
        for (size_t k = 0; k < OUTCOME_NAME_COUNT; k++)
            tally.outcomes[k].count +=
                strcmp(tally.outcomes[k].name, scope_outcome_name(&recording->tests.scopes[i])) == 0;
        tally.flaky_count += recording->tests.scopes[i].flaky;
    }
    for (uint32_t i = 0; i < recording->initializer_count; i++)
        if (recording->initializers[i].cost_ns <= SUITE_MOST_COST_NS - tally.initializer_ns)
            tally.initializer_ns += recording->initializers[i].cost_ns;
    for (uint32_t i = 0; i < recording->jvm_count; i++) {
        add_property(&tally.modules, &recording->jvms[i], "module");
        add_property(&tally.java_versions, &recording->jvms[i], "java.version");
    }
    count_requirements(&tally, recording);
    return tally;
}

void tally_release(Tally *tally) {
    name_table_release(&tally->modules);
    name_table_release(&tally->java_versions);
}
