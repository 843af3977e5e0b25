#include "import/pit.h"

#include "import/pit_names.h"
#include "support/memory.h"

#include <expat.h>
#include <stdlib.h>

enum { CLASS, METHOD, LINE, MUTATOR, KILLING_TESTS, FIELD_COUNT };
static const char *const FIELD_NAMES[FIELD_COUNT] = {"mutatedClass", "mutatedMethod", "lineNumber", "mutator",
                                                     "killingTests"};
enum { PIECE_SIZE = 1 << 20 };

typedef struct {
    XML_Parser parser;
    FaultBuilder *builder;
    const char *problem;
    bool inside_report, detected;
    uint32_t mutant_count;
    Buffer fields[FIELD_COUNT];
    Buffer *open_field;
    Buffer test_name;
} Report;

static void refuse(Report *report, const char *problem) {
    report->problem = problem;
    XML_StopParser(report->parser, XML_FALSE);
}

static void start_mutant(Report *report, const char **attributes) {
    report->mutant_count++;
    report->detected = false;
    for (; attributes[0]; attributes += 2) {
        if (strcmp(attributes[0], "detected") == 0 && strcmp(attributes[1], "true") == 0)
            report->detected = true;
    }
    for (int i = 0; i < FIELD_COUNT; i++)
        buffer_clear(&report->fields[i]);
}

static void start_element(void *context, const char *name, const char **attributes) {
    Report *report = context;
    if (!report->inside_report && strcmp(name, "mutations") != 0)
        refuse(report, "not a report of PIT: it should start with <mutations>");
    else if (strcmp(name, "killingTest") == 0)
        refuse(report, "it names only the first test that fails; run PIT with fullMutationMatrix=true");
    else if (strcmp(name, "mutation") == 0)
        start_mutant(report, attributes);
    report->inside_report = true;
    for (int i = 0; i < FIELD_COUNT; i++)
        if (strcmp(name, FIELD_NAMES[i]) == 0)
            report->open_field = &report->fields[i];
}

static void add_characters(void *context, const char *characters, int length) {
    Report *report = context;
    if (report->open_field)
        buffer_append(report->open_field, characters, (size_t)length);
}

static Text trimmed(Text text) {
    while (text.length && (unsigned char)text.chars[0] <= ' ')
        text = (Text){text.chars + 1, text.length - 1};
    while (text.length && (unsigned char)text.chars[text.length - 1] <= ' ')
        text.length--;
    return text;
}

/* Its number in the report sets it apart from other mutants of the line. */
static char *mutant_name(const Report *report) {
    Text parts[KILLING_TESTS];
    for (int i = 0; i < KILLING_TESTS; i++)
        parts[i] = trimmed(buffer_as_text(&report->fields[i]));
    const char *dot = text_find_last(parts[MUTATOR], '.');
    if (dot)
        parts[MUTATOR] = (Text){dot + 1, (size_t)(parts[MUTATOR].chars + parts[MUTATOR].length - dot - 1)};
    return format_string("%.*s.%.*s:%.*s %.*s #%u", TEXT_ARGS(parts[CLASS]), TEXT_ARGS(parts[METHOD]),
                         TEXT_ARGS(parts[LINE]), TEXT_ARGS(parts[MUTATOR]), report->mutant_count);
}

static void add_killer(Report *report, Text pit_name, Text mutant) {
    pit_test_name(pit_name, &report->test_name);
    if (report->test_name.failed)
        out_of_memory();
    bool is_class = fault_builder_has_class(report->builder, pit_name);
    fault_builder_add(report->builder, is_class ? pit_name : buffer_as_text(&report->test_name), mutant);
}

static void end_mutant(Report *report) {
    if (report->fields[KILLING_TESTS].failed)
        out_of_memory();
    char *mutant = mutant_name(report);
    Text rest = buffer_as_text(&report->fields[KILLING_TESTS]);
    for (const char *bar; (bar = memchr(rest.chars, '|', rest.length));) {
        size_t length = (size_t)(bar - rest.chars);
        add_killer(report, trimmed((Text){rest.chars, length}), text_of(mutant));
        rest = (Text){bar + 1, rest.length - length - 1};
    }
    add_killer(report, trimmed(rest), text_of(mutant));
    free(mutant);
}

static void end_element(void *context, const char *name) {
    Report *report = context;
    report->open_field = NULL;
    if (strcmp(name, "mutation") == 0 && report->detected)
        end_mutant(report);
}

static bool parse(XML_Parser parser, Text xml) {
    for (; xml.length > PIECE_SIZE; xml = (Text){xml.chars + PIECE_SIZE, xml.length - PIECE_SIZE})
        if (XML_Parse(parser, xml.chars, PIECE_SIZE, XML_FALSE) != XML_STATUS_OK)
            return false;
    return XML_Parse(parser, xml.chars, (int)xml.length, XML_TRUE) == XML_STATUS_OK;
}

bool pit_read(const char *path, Text xml, FaultBuilder *builder, Error *error) {
    Report report = {.parser = XML_ParserCreate(NULL), .builder = builder};
    if (!report.parser)
        out_of_memory();
    XML_SetUserData(report.parser, &report);
    XML_SetElementHandler(report.parser, start_element, end_element);
    XML_SetCharacterDataHandler(report.parser, add_characters);
    bool done = parse(report.parser, xml) ||
                error_set(error, "%s:%lu: %s", path, XML_GetCurrentLineNumber(report.parser),
                          report.problem ? report.problem : XML_ErrorString(XML_GetErrorCode(report.parser)));
    XML_ParserFree(report.parser);
    for (int i = 0; i < FIELD_COUNT; i++)
        buffer_release(&report.fields[i]);
    buffer_release(&report.test_name);
    return done;
}
