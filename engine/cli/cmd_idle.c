#include "cli/arguments.h"
#include "report/ruling_output.h"

#include <stdlib.h>

static int run_idle(const Arguments *arguments) {
    Baseline baseline;
    Orders orders = {0};
    Ruling ruling = {0};
    Error error;
    const char *task = arguments->operands[2];
    bool opened = baseline_open(&baseline, arguments->operands[0], &error) &&
                  orders_read(&orders, arguments->operands[1], &error);
    char *slot = opened ? ruling_find_idle_slot(&ruling, &baseline, task, &orders) : NULL;
    bool is_idle =
        slot && ruling_write_verdict(&ruling, (RulingPlaces){task, slot, .id = "idle"}, &orders, &error);
    free(slot);
    ruling_release(&ruling);
    orders_release(&orders);
    baseline_close(&baseline);
    return !opened ? report_bad_input(&error) : is_idle ? STATUS_OK : STATUS_CHECK_FAILED;
}

const Command command_idle = {
    .name = "idle",
    .rank = -1,
    .summary = "Succeed if no test of a Gradle task in this directory is due; the init script calls this",
    .usage = "BASELINE ORDERS TASK",
    .min_operands = 3,
    .max_operands = 3,
    .run = run_idle,
};
