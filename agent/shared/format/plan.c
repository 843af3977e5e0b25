#include "format/plan.h"

#include "base/file.h"
#include "base/hash.h"

#include <stdlib.h>
#include <sys/stat.h>

#define BLANKS " \t"
#define DIGITS "0123456789"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
enum { LARGEST_PLAN = 1 << 28, MOST_MS_DIGITS = 10 };

static Text without_trailing_blanks(Text text) {
    while (text.length && (text.chars[text.length - 1] == ' ' || text.chars[text.length - 1] == '\t'))
        text.length--;
    return text;
}

/* A name may end in spaces, so they count. Yet an editor may have left them, so a name that is not found
 * as it is written also matches a line that has only those in addition. */
static uint32_t *slot_for(const PlanList *list, Text name, PlanEntry **loose_match) {
    for (size_t at = hash_text(without_trailing_blanks(name), 0);; at++) {
        uint32_t *slot = &list->slots[at & (list->slot_count - 1)];
        if (!*slot || text_is(name, list->entries[*slot - 1].name))
            return slot;
        if (loose_match && text_equal(name, without_trailing_blanks(text_of(list->entries[*slot - 1].name))))
            *loose_match = &list->entries[*slot - 1];
    }
}

static PlanEntry *list_find(const PlanList *list, Text name) {
    if (list->count == 0)
        return NULL;
    PlanEntry *loose_match = NULL;
    uint32_t slot = *slot_for(list, name, &loose_match);
    return slot ? &list->entries[slot - 1] : loose_match;
}

/* Returns the entry that has the name: an earlier one, if there is one. */
static const PlanEntry *list_add(PlanList *list, PlanEntry entry) {
    uint32_t *slot = slot_for(list, text_of(entry.name), NULL);
    if (!*slot) {
        list->entries[list->count] = entry;
        *slot = ++list->count;
    }
    return &list->entries[*slot - 1];
}

static bool list_allocate(PlanList *list, size_t most) {
    list->slot_count = 2;
    while (list->slot_count < 2 * most)
        list->slot_count *= 2;
    list->entries = calloc(most + 1, sizeof *list->entries);
    list->slots = calloc(list->slot_count, sizeof *list->slots);
    return list->entries && list->slots;
}

/* Reads "12.5 NAME" and returns the name, or NULL. Not by strtod, which follows the JVM's locale. */
static const char *read_cost(const char *text, int64_t *ns) {
    size_t digits = strspn(text, DIGITS);
    if (digits == 0 || digits > MOST_MS_DIGITS)
        return NULL;
    int64_t unit = 1000000;
    *ns = strtoll(text, NULL, 10) * unit;
    text += digits;
    if (*text == '.')
        while (*++text >= '0' && *text <= '9')
            *ns += (*text - '0') * (unit /= 10);
    return *text == ' ' ? text + 1 : NULL;
}

uint32_t plan_next_need(const Plan *plan, const char **list) {
    while (*list && **list >= '0' && **list <= '9') {
        char *end;
        unsigned long number = strtoul(*list, &end, 10);
        *list = end + (*end == ',');
        if (number >= 1 && number <= plan->note_count)
            return (uint32_t)number;
    }
    return 0;
}

static void apply_costs(Plan *plan) {
    for (uint32_t i = 0; i < plan->note_count; i++) {
        int64_t ns;
        const char *name = read_cost(plan->notes[i].value, &ns);
        if (name && strcmp(plan->notes[i].key, "setup") == 0)
            list_add(&plan->setups, (PlanEntry){.name = name, .cost_ns = ns});
        PlanEntry *test =
            name && strcmp(plan->notes[i].key, "ms") == 0 ? list_find(&plan->tests, text_of(name)) : NULL;
        if (test)
            test->cost_ns = ns;
        if (name && strcmp(plan->notes[i].key, "shared") == 0)
            plan->shared_ns[plan_next_need(plan, &name)] = ns;
        const char *value = plan->notes[i].value, *space = strchr(value, ' ');
        if (space && strcmp(plan->notes[i].key, "needs") == 0 &&
            (test = list_find(&plan->tests, text_of(space + 1))))
            test->needs = value;
    }
}

typedef struct {
    Plan *plan;
    const char *path;
    uint32_t line;
    const char *because, *rule;
    bool has_header;
    Error *error;
} Parser;

static bool parse_header(Parser *parser, const char *version) {
    size_t digits = strspn(version, DIGITS);
    unsigned long number = strtoul(version, NULL, 10);
    if (digits == 0 || number == 0 || version[digits + strspn(version + digits, BLANKS)])
        return error_set(parser->error, "%s:%u: the plan's version is not a number such as %d", parser->path,
                         parser->line, PLAN_VERSION);
    if (number > PLAN_VERSION)
        return error_set(parser->error,
                         "%s: plan format %lu is too new: this Coppice reads up to %d; upgrade it",
                         parser->path, number, PLAN_VERSION);
    parser->has_header = true;
    return true;
}

static void parse_comment(Parser *parser, char *comment) {
    char *key = comment + strspn(comment, BLANKS);
    char *colon = key + strspn(key, "abcdefghijklmnopqrstuvwxyz-");
    if (*colon != ':')
        return;
    *colon = '\0';
    char *value = colon + 1 + strspn(colon + 1, BLANKS);
    if (strcmp(key, "ms") != 0)
        value[without_trailing_blanks(text_of(value)).length] = '\0';
    if (strcmp(key, "because") == 0)
        parser->because = value;
    else if (strcmp(key, "rule") == 0)
        parser->rule = value;
    else
        parser->plan->notes[parser->plan->note_count++] = (PlanNote){key, value};
}

static bool parse_entry(Parser *parser, const char *line) {
    Text verb = {line, strcspn(line, BLANKS)};
    PlanEntry entry = {line + verb.length + strspn(line + verb.length, BLANKS),
                       text_is(verb, "run"),
                       parser->because,
                       parser->rule,
                       PLAN_COST_UNKNOWN,
                       parser->line,
                       NULL};
    parser->because = parser->rule = NULL;
    if ((!entry.run && !text_is(verb, "skip")) || !*entry.name)
        return error_set(parser->error, "%s:%u: %sexpected 'run TEST', 'skip TEST' or a # comment",
                         parser->path, parser->line, parser->has_header ? "" : "not a Coppice plan: ");
    const PlanEntry *first = list_add(&parser->plan->tests, entry);
    if (first->run != entry.run)
        return error_set(parser->error, "%s:%u: %s is both run and skipped; see line %u", parser->path,
                         parser->line, entry.name, first->line);
    parser->plan->run_count += entry.run && first->line == entry.line;
    return true;
}

static bool parse_line(Parser *parser, char *line) {
    if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        line += strlen(BYTE_ORDER_MARK);
    line += strspn(line, BLANKS);
    if (!parser->has_header && strncmp(line, PLAN_HEADER, strlen(PLAN_HEADER)) == 0)
        return parse_header(parser, line + strlen(PLAN_HEADER));
    if (*line == '#')
        parse_comment(parser, line + 1);
    return *line == '#' || !*line || parse_entry(parser, line);
}

static bool allocate_tables(Plan *plan, const char *text) {
    size_t comments = 0, others = 0;
    for (const char *line = text; *(line += strspn(line, "\r\n")); line += strcspn(line, "\r\n")) {
        comments += line[strspn(line, BLANKS BYTE_ORDER_MARK)] == '#';
        others += *line != '#';
    }
    plan->notes = calloc(comments + 1, sizeof *plan->notes);
    plan->shared_ns = calloc(comments + 1, sizeof *plan->shared_ns);
    return plan->notes && plan->shared_ns && list_allocate(&plan->tests, others) &&
           list_allocate(&plan->setups, comments);
}

static bool parse_text(Plan *plan, const char *path, Error *error) {
    if (plan->text.length && memchr(plan->text.bytes, 0, plan->text.length))
        return error_set(error, "%s: not a Coppice plan, which is UTF-8 text: this is UTF-16 or binary",
                         path);
    buffer_u8(&plan->text, 0);
    char *line = (char *)plan->text.bytes;
    if (plan->text.failed || !line || !allocate_tables(plan, line))
        return error_set(error, "%s: out of memory", path);
    Parser parser = {.plan = plan, .path = path, .error = error};
    while (*line) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        *end = '\0';
        parser.line++;
        if (!parse_line(&parser, line))
            return false;
        line = next;
    }
    if (!parser.has_header && plan->tests.count == 0)
        return error_set(error, "%s: the plan is empty", path);
    apply_costs(plan);
    return true;
}

static bool kept_if(bool parsed, Plan *plan) {
    if (!parsed)
        plan_release(plan);
    return parsed;
}

bool plan_parse(Plan *plan, Text text, const char *path, Error *error) {
    *plan = (Plan){0};
    buffer_append_text(&plan->text, text);
    return kept_if(parse_text(plan, path, error), plan);
}

bool plan_read(Plan *plan, const char *path, Error *error) {
    *plan = (Plan){0};
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > LARGEST_PLAN)
        return error_set(error, "%s: too large for a plan; the limit is %d MiB", path, LARGEST_PLAN >> 20);
    return kept_if(file_read(path, &plan->text, error) && parse_text(plan, path, error), plan);
}

void plan_release(Plan *plan) {
    free(plan->tests.entries);
    free(plan->tests.slots);
    free(plan->setups.entries);
    free(plan->setups.slots);
    free(plan->notes);
    free(plan->shared_ns);
    buffer_release(&plan->text);
    *plan = (Plan){0};
}

const PlanEntry *plan_find(const Plan *plan, Text test) {
    return list_find(&plan->tests, test);
}

const PlanEntry *plan_find_renamed(const Plan *plan, Text test, Text former_name, bool former_is_shared) {
    const PlanEntry *entry = plan_find(plan, test);
    if (entry || former_name.length == 0)
        return entry;
    entry = plan_find(plan, former_name);
    return entry && (entry->run || !former_is_shared) ? entry : NULL;
}

int64_t plan_setup_ns(const Plan *plan, Text class_name) {
    const PlanEntry *setup = list_find(&plan->setups, class_name);
    return setup ? setup->cost_ns : 0;
}

const char *plan_note(const Plan *plan, const char *key, size_t index) {
    for (uint32_t i = 0; i < plan->note_count; i++)
        if (strcmp(plan->notes[i].key, key) == 0 && index-- == 0)
            return plan->notes[i].value;
    return NULL;
}
