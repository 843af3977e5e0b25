#include "frameworks/common/units.h"

#include "base/hash.h"
#include "frameworks/common/finds.h"
#include "frameworks/common/key_set.h"
#include "frameworks/common/plans.h"
#include "jvm/agent.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

/* The hashes of the names of tests that run, or do not, against the plan's word. */
static KeySet let_in = EMPTY_KEY_SET, left_out = EMPTY_KEY_SET;

void units_start(void) {
    Plan amendments;
    Error none_yet;
    if (!agent.options.amendments || !plan_read(&amendments, agent.options.amendments, &none_yet))
        return;
    for (uint32_t i = 0; i < amendments.tests.count; i++) {
        const PlanEntry *entry = &amendments.tests.entries[i];
        key_set_add(entry->run ? &let_in : &left_out, hash_text(text_of(entry->name), 0));
    }
    plan_release(&amendments);
}

/* In one write, since other JVMs append too. */
static void append_amendments(const Buffer *lines) {
    int file = open(agent.options.amendments, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0 || lines->failed || write(file, lines->bytes, lines->length) != (ssize_t)lines->length)
        recorder_warn(agent.recorder,
                      "cannot write to the amendments file; a retry in a new JVM may be dropped");
    if (file >= 0)
        close(file);
}

static void amend(KeySet *known, const char *verb, const Buffer *names) {
    Buffer lines = {0};
    for (Text rest = buffer_as_text(names), name; text_split(&rest, '\0', &name);) {
        if (key_set_add(known, hash_text(name, 0)) || text_contains(name, "\n") || text_contains(name, "\r"))
            continue;
        buffer_append_text(&lines, text_of(verb));
        buffer_append_text(&lines, name);
        buffer_u8(&lines, '\n');
    }
    if (lines.length > 0 && agent.options.amendments)
        append_amendments(&lines);
    buffer_release(&lines);
}

/* One name for each JVM lets `run` say why nothing ran. */
static void note_left_out(const Buffer *names) {
    static atomic_flag noted = ATOMIC_FLAG_INIT;
    if (!agent.options.amendments || names->length == 0 || names->failed || atomic_flag_test_and_set(&noted))
        return;
    const char *name = (const char *)names->bytes;
    Buffer lines = {0};
    buffer_append_text(&lines, text_of(PLAN_HEADER "1\n# left-out: "));
    buffer_append(&lines, name, strcspn(name, "\r\n"));
    buffer_u8(&lines, '\n');
    append_amendments(&lines);
    buffer_release(&lines);
}

static void add_name(Buffer *names, Text name) {
    buffer_append_text(names, name);
    buffer_u8(names, '\0');
}

/* A line that several tests share by their former name is among the planned, though none of them obeys it. */
static void note_plans_word(Unit *unit, const Label *test, const PlanEntry *entry, bool planned) {
    const Schedule *schedule = plans_schedule();
    Text former = buffer_as_text(&test->former_name);
    if (!planned)
        add_name(&unit->unplanned, buffer_as_text(&test->name));
    else if (entry)
        add_name(&unit->planned, text_of(entry->name));
    if (!entry && former.length && plan_find(schedule->plan, former) && schedule->portion.rest)
        add_name(&unit->planned, former);
}

uint32_t unit_add(Unit *unit, const Label *test) {
    const Schedule *schedule = plans_schedule();
    const PlanEntry *entry = plans_entry(test);
    Text name = buffer_as_text(&test->name);
    finds_note_test(name);
    Placement placement = schedule_place(schedule, entry ? text_of(entry->name) : name);
    bool planned = schedule_takes(schedule, placement);
    note_plans_word(unit, test, entry, planned);
    unit->ran_before |= !planned && key_set_has(&let_in, hash_text(name, 0));
    placement.first_tier |= (test->flags & (SCOPE_ALWAYS | SCOPE_CHAINED)) != 0;
    if (test->flags & SCOPE_CHAINED)
        placement.shard = 0;
    unit->placement = unit->count++ ? placement_join(unit->placement, placement) : placement;
    return placement.rank;
}

Decision unit_decide(const Unit *unit) {
    bool runs = unit->ran_before || schedule_takes(plans_schedule(), unit->placement);
    if (runs)
        amend(&let_in, "run ", &unit->unplanned);
    else
        amend(&left_out, "skip ", &unit->planned);
    if (!runs)
        note_left_out(&unit->unplanned);
    return (Decision){runs, unit->placement.rank};
}

void unit_release(Unit *unit) {
    buffer_release(&unit->planned);
    buffer_release(&unit->unplanned);
}

Decision test_decide(const Label *test) {
    Unit unit = {0};
    unit_add(&unit, test);
    Decision decision = unit_decide(&unit);
    unit_release(&unit);
    return decision;
}
