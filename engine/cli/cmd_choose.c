#include "base/file.h"
#include "base/path.h"
#include "baseline/question.h"
#include "baseline/slot_names.h"
#include "baseline/tidy.h"
#include "cli/arguments.h"
#include "report/ruling_output.h"
#include "support/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Some rows of a test say nothing of the others, so such a run is recorded outside the baseline. */
static char *make_layer(const char *slot, const char *id, const Jvm *asker, const Orders *orders,
                        Error *error) {
    return slot_add_run(question_names_rows(asker) ? orders->directory : slot, id, error);
}

static bool choose(Baseline *baseline, RulingPlaces places, Jvm *asker, const Orders *orders, char **answer,
                   Error *error) {
    question_digest_dependencies(asker);
    Ruling ruling = ruling_make(baseline, places.slot, asker, orders);
    bool is_recorded = orders->directory || !question_names_rows(asker);
    char *layer = is_recorded ? make_layer(places.slot, places.id, asker, orders, error) : NULL;
    places.layer = layer;
    *answer = layer ? format_string("%s/" ANSWER_FILE, layer) : NULL;
    bool written = (layer || !is_recorded) &&
                   (!orders->directory || ruling_write_verdict(&ruling, places, orders, error)) &&
                   ruling_write_answer(&ruling, places, *answer, error);
    if (written && !orders->directory)
        ruling_announce(&ruling);
    free(layer);
    ruling_release(&ruling);
    return written;
}

/* NULL unless another fork of this run has been given one. */
static char *earlier_answer(const char *slot, const char *id) {
    char *layer = slot_find_layer(slot, id), *answer = layer ? format_string("%s/" ANSWER_FILE, layer) : NULL;
    free(layer);
    if (answer && access(answer, R_OK) == 0)
        return answer;
    free(answer);
    return NULL;
}

static bool print_file(const char *path, Error *error) {
    Buffer contents = {0};
    bool read = file_read(path, &contents, error);
    if (read)
        fwrite(contents.bytes, 1, contents.length, stdout);
    buffer_release(&contents);
    return read;
}

static bool answer_in_slot(Baseline *baseline, const char *slot, Jvm *asker, const Orders *orders,
                           Error *error) {
    if (!path_make_directories(slot))
        return error_set(error, "cannot make %s: %s", slot, strerror(errno));
    int lock = directory_lock(slot);
    char *id = question_layer_id(asker, orders->directory != NULL), *module = module_label(asker),
         *answer = earlier_answer(slot, id);
    bool answered =
        (answer || choose(baseline, (RulingPlaces){module, slot, .id = id}, asker, orders, &answer, error)) &&
        (!answer || print_file(answer, error));
    close(lock);
    free(answer);
    free(module);
    free(id);
    return answered;
}

static int run_choose(const Arguments *arguments) {
    Baseline baseline;
    Orders orders = {0};
    Jvm asker = {0};
    Error error;
    char *name = NULL, *slot = NULL;
    bool answered = baseline_open(&baseline, arguments->operands[0], &error) &&
                    (arguments->operand_count == 1 || orders_read(&orders, arguments->operands[1], &error)) &&
                    question_read(&asker, "/dev/stdin", &error) &&
                    ((name = slot_name(&asker)) || error_set(&error, "the JVM's settings are unknown")) &&
                    answer_in_slot(&baseline, slot = format_string("%s/%s", baseline.path, name), &asker,
                                   &orders, &error);
    free(slot);
    free(name);
    jvm_release(&asker);
    orders_release(&orders);
    baseline_close(&baseline);
    return answered ? STATUS_OK : report_bad_input(&error);
}

const Command command_choose = {
    .name = "choose",
    .rank = -1,
    .summary = "Print a plan for the JVM that describes itself on stdin; the agent calls this",
    .usage = "BASELINE [ORDERS]",
    .min_operands = 1,
    .max_operands = 2,
    .run = run_choose,
};
