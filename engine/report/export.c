#include "report/export.h"

#include "model/metrics.h"
#include "support/csv_field.h"
#include "support/human.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/terminal.h"

#include <stdlib.h>

static void write_words(FILE *out, const Input *input, IdSet covers) {
    char *field;
    size_t length;
    FILE *words = open_memstream(&field, &length);
    for (uint32_t i = 0; words && i < covers.count; i++) {
        if (input->is_matrix)
            fprintf(words, "%s%s", i ? " " : "", name_table_name(&input->words, covers.ids[i]));
        else
            fprintf(words, "%sr%u", i ? " " : "", covers.ids[i] + 1);
    }
    if (!words || fclose(words) != 0)
        out_of_memory();
    csv_field_write(out, field);
    free(field);
}

void export_csv(FILE *out, Input *input) {
    const Suite *suite = &input->suite;
    fputs("test,cost,requirements,keep\n", out);
    for (uint32_t i = 0; i < suite->test_count; i++) {
        const SuiteTest *test = &suite->tests[i];
        IdSet covers = suite_covers_with_setup(suite, i);
        csv_field_write(out, test->name);
        fprintf(out, ",%.15g,", (double)test->cost_ns / 1e6);
        write_words(out, input, covers);
        /* A matrix cannot bind an ordered class together, so all of it stays. */
        bool keep = test->keep != KEEP_NOT_FORCED || suite_ordered_class(suite, i) != NO_CLASS;
        fputs(keep ? ",yes\n" : ",\n", out);
        id_set_release(&covers);
    }
}

char *export_csv_caveat(const Input *input) {
    int64_t setup_ns = 0;
    bool ordered = false;
    for (uint32_t i = 0; i < input->suite.class_count; i++) {
        setup_ns += input->suite.classes[i].setup_ns;
        ordered |= input->suite.classes[i].ordered;
    }
    int64_t shared_ns = suite_shared_cost(&input->suite);
    if (setup_ns + shared_ns == 0 && !ordered)
        return NULL;
    return format_string(
        "the matrix leaves out class set-up time%s (%s); each test has its class's set-up paths%s",
        shared_ns ? " and shared costs" : "", human_duration(setup_ns + shared_ns).text,
        ordered ? ", and ordered classes are marked as kept" : "");
}

typedef struct {
    Input *input;
    IdList keys;     /* in order */
    uint32_t *ranks; /* by key: its place there */
    json_t *frames;  /* by method */
    IdList methods;
    const Scope *class; /* around the last test */
    json_t *setup_paths;
} PathEncoder;

static json_t *frames_json(PathEncoder *encoder, uint32_t key) {
    Requirement requirement = requirement_at(&encoder->input->requirements, key);
    json_t *path = json_array();
    if (!requirement.paths) {
        char *label = branch_key_label(encoder->input->recording.tree, requirement.id);
        json_push(path, json_incref(json_array_get(encoder->frames, requirement.method)));
        json_push(path, json_text(label));
        free(label);
        return path;
    }
    path_table_methods(requirement.paths, requirement.id, &encoder->methods);
    for (size_t depth = 0; depth < encoder->methods.count; depth++)
        json_push(path, json_incref(json_array_get(encoder->frames, encoder->methods.ids[depth])));
    return path;
}

/* Takes over the keys. */
static json_t *paths_json(PathEncoder *encoder, IdSet keys) {
    json_t *paths = json_array();
    for (uint32_t i = 0; i < keys.count; i++)
        keys.ids[i] = encoder->ranks[keys.ids[i]];
    ids_sort_unique(keys.ids, keys.count);
    for (uint32_t i = 0; i < keys.count; i++)
        json_push(paths, frames_json(encoder, encoder->keys.ids[keys.ids[i]]));
    id_set_release(&keys);
    return paths;
}

static json_t *setup_paths_json(PathEncoder *encoder, const Scope *class) {
    Input *input = encoder->input;
    if (!encoder->setup_paths || class != encoder->class) {
        json_decref(encoder->setup_paths);
        encoder->class = class;
        encoder->setup_paths = paths_json(
            encoder, recorded_setup_keys(&input->recording, class, &input->requirements, (Setups){0}));
    }
    return json_incref(encoder->setup_paths);
}

static json_t *test_json(const SuiteTest *test, const char *outcome, bool complete, bool flaky) {
    return json_pack("{so so ss sb sb ss?}", "name", json_text(test->name), "cost_ms", json_ms(test->cost_ns),
                     "outcome", outcome, "complete", complete, "flaky", flaky, "keep",
                     test->keep == KEEP_NOT_FORCED ? NULL : keep_reason_key(test->keep));
}

static json_t *needs_json(const Suite *suite, const SuiteTest *test) {
    json_t *needs = json_array();
    for (uint32_t i = 0; i < test->needs.count; i++) {
        const SharedCost *shared = &suite->shared[test->needs.ids[i]];
        json_push(needs, json_pack("{so so}", "name", json_text(shared->name), "shared_ms",
                                   json_ms(shared->cost_ns)));
    }
    return needs;
}

static json_t *recorded_test_json(PathEncoder *encoder, uint32_t index) {
    Input *input = encoder->input;
    const Scope *scope = &input->recording.tests.scopes[index];
    const SuiteTest *test = &input->suite.tests[index];
    json_t *object = test_json(test, scope_outcome_name(scope),
                               requirements_are_complete(&input->requirements, scope), scope->flaky);
    IdSet stable = requirements_stable(&input->requirements, scope),
          ever = requirements_ever(&input->requirements, scope);
    IdSet unstable = id_set_difference(ever, stable);
    id_set_release(&ever);
    json_put(object, "paths", paths_json(encoder, stable));
    json_put(object, "unstable_paths", paths_json(encoder, unstable));
    json_put(object, "setup_paths", setup_paths_json(encoder, scope_around(&input->recording, scope)));
    if (input->suite.shared_count > 0)
        json_put(object, "needs", needs_json(&input->suite, test));
    return object;
}

static json_t *matrix_test_json(const Input *input, const SuiteTest *test) {
    json_t *object = test_json(test, "unknown", true, false), *paths = json_array();
    for (uint32_t i = 0; i < test->covers.count; i++)
        json_push(paths, json_pack("[o]", json_text(name_table_name(&input->words, test->covers.ids[i]))));
    json_put(object, "paths", paths);
    json_put(object, "unstable_paths", json_array());
    json_put(object, "setup_paths", json_array());
    return object;
}

static PathEncoder encoder_for(Input *input) {
    PathEncoder encoder = {.input = input, .frames = json_array()};
    if (input->is_matrix)
        return encoder;
    const Recording *recording = &input->recording;
    encoder.keys = requirements_in_order(&input->requirements);
    encoder.ranks = NEW_ARRAY(uint32_t, requirements_key_count(&input->requirements));
    for (uint32_t rank = 0; rank < encoder.keys.count; rank++)
        encoder.ranks[encoder.keys.ids[rank]] = rank;
    for (uint32_t i = 0; i < recording->tree->method_count; i++)
        json_push(encoder.frames, json_text(recording->tree->methods[i].frame));
    return encoder;
}

static void encoder_release(PathEncoder *encoder) {
    json_decref(encoder->frames);
    json_decref(encoder->setup_paths);
    id_list_release(&encoder->keys);
    free(encoder->ranks);
    id_list_release(&encoder->methods);
}

static json_t *encode_test(PathEncoder *encoder, uint32_t test) {
    const Input *input = encoder->input;
    return input->is_matrix ? matrix_test_json(input, &input->suite.tests[test])
                            : recorded_test_json(encoder, test);
}

json_t *export_test_json(Input *input, uint32_t test) {
    PathEncoder encoder = encoder_for(input);
    json_t *object = encode_test(&encoder, test);
    encoder_release(&encoder);
    return object;
}

void export_jsonl(FILE *out, Input *input) {
    PathEncoder encoder = encoder_for(input);
    for (uint32_t i = 0; i < input->suite.test_count && !ferror(out); i++)
        json_print_line(out, encode_test(&encoder, i));
    encoder_release(&encoder);
}

static void write_folded_line(FILE *out, char *stack, uint32_t count) {
    char *safe = printable_copy(stack);
    fprintf(out, "%s %u\n", safe, count);
    free(safe);
    free(stack);
}

static void fold_matrix(FILE *out, const Input *input) {
    uint32_t *holders = NEW_ARRAY(uint32_t, input->suite.requirement_count);
    for (uint32_t i = 0; i < input->suite.test_count; i++)
        for (uint32_t k = 0; k < input->suite.tests[i].covers.count; k++)
            holders[input->suite.tests[i].covers.ids[k]]++;
    for (uint32_t id = 0; id < input->suite.requirement_count; id++)
        write_folded_line(out, input_requirement_name(input, id), holders[id]);
    free(holders);
}

void export_folded(FILE *out, Input *input) {
    if (input->is_matrix) {
        fold_matrix(out, input);
        return;
    }
    uint32_t *holders =
        requirements_count_holders(&input->requirements, &input->recording, requirements_ever);
    IdList keys = requirements_in_order(&input->requirements);
    for (size_t i = 0; i < keys.count && !ferror(out); i++)
        if (holders[keys.ids[i]] > 0)
            write_folded_line(out, requirement_name(&input->requirements, keys.ids[i]), holders[keys.ids[i]]);
    id_list_release(&keys);
    free(holders);
}
