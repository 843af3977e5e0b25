#include "model/input.h"

#include "support/memory.h"

#include <assert.h>
#include <stdlib.h>

static void release_suite(Input *input) {
    recorded_suite_release(&(RecordedSuite){input->suite, input->requirements, input->keys});
}

void input_apply_criterion(Input *input, Criterion criterion) {
    release_suite(input);
    RecordedSuite recorded;
    recorded_suite_init(&recorded, &input->recording, criterion);
    input->suite = recorded.suite;
    input->requirements = recorded.requirements;
    input->keys = recorded.keys;
}

void input_suite_under(const Input *input, Criterion criterion, RecordedSuite *other) {
    assert(!input->is_matrix);
    recorded_suite_init(other, &input->recording, criterion);
    for (uint32_t i = 0; i < other->suite.test_count; i++)
        if (input->suite.tests[i].keep == KEEP_PINNED)
            other->suite.tests[i].keep = KEEP_PINNED;
}

void input_release(Input *input) {
    release_suite(input);
    name_table_release(&input->words);
    recording_release(&input->recording);
    free(input->label);
    *input = (Input){0};
}

char *input_requirement_name(const Input *input, uint32_t requirement) {
    if (input->is_matrix)
        return copy_string(name_table_name(&input->words, requirement));
    return requirement_name(&input->requirements, input->keys[requirement]);
}

const char *input_requirement_noun(const Input *input) {
    return input->is_matrix ? "requirement" : criterion_noun(input->requirements.criterion);
}
