#include "import/pit.h"

#include "import/pit_names.h"
#include "support/memory.h"

#include <ctype.h>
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
    /* A mutant that timed out has no killer, and is still a fault. */
    Text killer = text_of("");
    pit_next_name(&rest, &killer);
    do
        add_killer(report, trimmed(killer), text_of(mutant));
    while (pit_next_name(&rest, &killer));
    free(mutant);
}

static void end_element(void *context, const char *name) {
    Report *report = context;
    report->open_field = NULL;
    if (strcmp(name, "mutation") == 0 && report->detected)
        end_mutant(report);
}

/* PIT copies a row's name as it is, though XML forbids U+FFFE, U+FFFF and references to most control
 * characters. Gives the length of such a character at the front of `xml`, or 0. */
static size_t forbidden_length(Text xml) {
    if (text_starts_with(xml, "\xef\xbf\xbe") || text_starts_with(xml, "\xef\xbf\xbf"))
        return 3;
    if (!text_starts_with(xml, "&#"))
        return 0;
    size_t end = strlen("&#");
    int code = 0;
    for (; end < xml.length && code < ' ' && isdigit((unsigned char)xml.chars[end]); end++)
        code = code * 10 + xml.chars[end] - '0';
    bool is_control = code < ' ' && code != '\t' && code != '\n' && code != '\r';
    return is_control && end < xml.length && xml.chars[end] == ';' ? end + 1 : 0;
}

static bool parse_piece(XML_Parser parser, const char *chars, size_t length) {
    return XML_Parse(parser, chars, (int)length, XML_FALSE) == XML_STATUS_OK;
}

/* A row's name is dropped in the end, so a forbidden character can simply be left out. */
static bool parse(XML_Parser parser, Text xml) {
    size_t start = 0;
    for (size_t at = 0; at < xml.length;) {
        bool is_suspect = xml.chars[at] == '&' || xml.chars[at] == '\xef';
        size_t skipped = is_suspect ? forbidden_length((Text){xml.chars + at, xml.length - at}) : 0;
        if (skipped == 0 && at - start < PIECE_SIZE) {
            at++;
            continue;
        }
        if (!parse_piece(parser, xml.chars + start, at - start))
            return false;
        start = at += skipped;
    }
    return XML_Parse(parser, xml.chars + start, (int)(xml.length - start), XML_TRUE) == XML_STATUS_OK;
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
