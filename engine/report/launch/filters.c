#include "report/launch/filters.h"

#include "support/memory.h"
#include "support/name_table.h"
#include "support/terminal.h"

#include <ctype.h>
#include <stdlib.h>

/* The methods of one class that the run leaves out. */
typedef struct {
    Text name;
    Text *methods;
    size_t count, capacity;
} ExcludedClass;

struct FilterFormat {
    const char *name;
    const char *opening, *closing;
    bool (*can_exclude)(Text class_name, Text method);
    void (*write_class)(FILE *out, const ExcludedClass *class);
    const char *limits;
};

/* Decodes one character of valid UTF-8. */
static uint32_t next_character(const char **text) {
    uint32_t character = (unsigned char)*(*text)++;
    int more = character >= 0xf0 ? 3 : character >= 0xe0 ? 2 : character >= 0xc0 ? 1 : 0;
    if (more)
        character &= 0x3fU >> more;
    while (more--)
        character = character << 6 | (*(*text)++ & 0x3f);
    return character;
}

/* In ASCII and without , # or quotes, which the tools take for their own before they compile the pattern. */
static void write_literal(FILE *out, Text text, const char *dot, const char *backslash) {
    for (const char *at = text.chars; at < text.chars + text.length;) {
        uint32_t character = next_character(&at);
        if (character == '.')
            fputs(dot, out);
        else if (character == '$')
            fprintf(out, "%s$", backslash);
        else if (character < 0x80 && (isalnum((int)character) || character == '_'))
            fputc((int)character, out);
        else
            fprintf(out, "%sx{%x}", backslash, character);
    }
}

static void write_alternatives(FILE *out, const ExcludedClass *class, const char *dot,
                               const char *backslash) {
    for (size_t i = 0; i < class->count; i++) {
        fputc(i ? '|' : '(', out);
        write_literal(out, class->methods[i], dot, backslash);
    }
    fputc(')', out);
}

static bool any_name(Text class_name, Text method) {
    (void)class_name, (void)method;
    return true;
}

/* Surefire's plain patterns match a class in any enclosing package; its regular expressions are exact.
 * JUnit 4 appends [row] to a parameterized method. */
static void write_surefire_class(FILE *out, const ExcludedClass *class) {
    if (class->count == 0)
        return;
    fputs("%regex[", out);
    write_literal(out, class->name, "/", "\\");
    fputs("\\.class#", out);
    write_alternatives(out, class, "\\.", "\\");
    fputs("(\\[.*)?]\n", out);
}

/* Gradle has no escape for its wildcard, splits at dots, and takes a leading capital for a class of that
 * name in any package. */
static bool gradle_can_exclude(Text class_name, Text method) {
    return !isupper((unsigned char)class_name.chars[0]) &&
           !memchr(class_name.chars, '*', class_name.length) &&
           strcspn(method.chars, "*.([") >= method.length;
}

static void write_groovy_text(FILE *out, Text text) {
    for (size_t i = 0; i < text.length; i++)
        fprintf(out, "%s%c", text.chars[i] == '\'' || text.chars[i] == '\\' ? "\\" : "", text.chars[i]);
}

/* A closure a class keeps a long list within the JVM's limit on a method's size. */
static void write_gradle_class(FILE *out, const ExcludedClass *class) {
    if (class->count == 0)
        return;
    fputs("skip('", out);
    write_groovy_text(out, class->name);
    fputs("') { [\n", out);
    for (size_t i = 0; i < class->count; i++) {
        fputs("    '", out);
        write_groovy_text(out, class->methods[i]);
        fputs("',\n", out);
    }
    fputs("] }\n", out);
}

/* Selecting a method would need its parameter types, which a plan does not have. */
static void write_console_class(FILE *out, const ExcludedClass *class) {
    fputs("\"--select-class=", out);
    for (size_t i = 0; i < class->name.length; i++)
        fprintf(out, "%s%c", strchr("\"\\", class->name.chars[i]) ? "\\" : "", class->name.chars[i]);
    fputs("\"\n", out);
    if (class->count == 0)
        return;
    fputs("\"--exclude-methodname=", out);
    write_literal(out, class->name, "[.]", "\\\\");
    fputc('#', out);
    write_alternatives(out, class, "[.]", "\\\\");
    fputs("\"\n", out);
}

static const FilterFormat formats[] = {
    {"surefire", "# From a Coppice plan: mvn test -Dsurefire.excludesFile=ABSOLUTE-PATH\n", "", any_name,
     write_surefire_class,
     "an excludes file sets no order, needs Surefire 3.0.0-M6 or later (3.6 for TestNG), and lifts "
     "Surefire's default exclusion of nested classes"},
    {"gradle",
     "// From a Coppice plan: gradle test --init-script FILE\n"
     "// Gradle runs every TestNG test whose suite is not excluded. JUnit 4 appends [row] to a method.\n"
     "def skipped = ['Gradle suite']\n"
     "def skip = { String type, Closure methods ->\n"
     "    methods().each { skipped.addAll([type + '.' + it, type + '.' + it + '[*']) }\n"
     "}\n",
     "def prepare = { Project project ->\n"
     "    project.tasks.withType(Test).configureEach { Test test ->\n"
     "        skipped.each { test.filter.excludeTestsMatching(it) }\n"
     "        test.filter.failOnNoMatchingTests = false\n"
     "        if (test.hasProperty('failOnNoDiscoveredTests')) {\n"
     "            test.failOnNoDiscoveredTests = false\n"
     "        }\n"
     "    }\n"
     "}\n"
     "if (gradle.hasProperty('lifecycle')) {\n"
     "    gradle.lifecycle.beforeProject(prepare)\n"
     "} else {\n"
     "    gradle.allprojects(prepare)\n"
     "}\n",
     gradle_can_exclude, write_gradle_class,
     "a Gradle filter sets no order, and Gradle may run a @Nested test for its outer class's sake"},
    {"console", "", "", any_name, write_console_class,
     "an argument file orders classes but not methods, needs JUnit Platform 1.12 or later, and runs a class "
     "that the plan does not name only beside --scan-classpath"},
};

const FilterFormat *filter_format_at(size_t index) {
    return index < sizeof formats / sizeof *formats ? &formats[index] : NULL;
}

const char *filter_format_name(size_t index) {
    return filter_format_at(index) ? formats[index].name : NULL;
}

typedef struct {
    NameTable names;
    ExcludedClass *classes; /* room for one a test */
} ClassList;

static void add_test(ClassList *list, const FilterFormat *format, Text test, bool excluded) {
    Text method = test, name = {0};
    text_split(&method, '#', &name);
    bool is_method = name.length > 0 && method.length > 0 && text_is_utf8(test);
    if (excluded && !(is_method && format->can_exclude(name, method))) {
        notice("the %s form cannot name '%.*s', so that test will run", format->name, TEXT_ARGS(test));
        return;
    }
    if (!is_method)
        return;
    ExcludedClass *class = &list->classes[name_table_add(&list->names, name)];
    class->name = name;
    if (excluded) {
        RESERVE(class->methods, class->capacity, class->count + 1);
        class->methods[class->count++] = method;
    }
}

/* Blanks at the end of a line are an editor's, unless the plan has the name's time with them too, or another
 * line for the name without them. */
static Text meant_name(const Plan *plan, const PlanEntry *test) {
    Text name = text_of(test->name), bare = name;
    while (text_ends_with(bare, " ") || text_ends_with(bare, "\t"))
        bare.length--;
    bool is_exact = bare.length == name.length || plan_find(plan, bare) != test;
    for (uint32_t i = 0; !is_exact && i < plan->note_count; i++)
        is_exact = strcmp(plan->notes[i].key, "ms") == 0 &&
                   text_ends_with(text_of(plan->notes[i].value), test->name);
    return is_exact ? name : bare;
}

void filter_write(FILE *out, const FilterFormat *format, const Schedule *schedule) {
    const PlanList *tests = &schedule->plan->tests;
    ClassList list = {.classes = NEW_ARRAY(ExcludedClass, tests->count)};
    for (int excluded = 0; excluded <= 1; excluded++) /* the classes that run come first, in their order */
        for (const PlanEntry *test = tests->entries; test < tests->entries + tests->count; test++)
            if (schedule_takes(schedule, schedule_place(schedule, text_of(test->name))) != excluded)
                add_test(&list, format, meant_name(schedule->plan, test), excluded);
    fputs(format->opening, out);
    for (uint32_t i = 0; i < list.names.count; i++) {
        format->write_class(out, &list.classes[i]);
        free(list.classes[i].methods);
    }
    fputs(format->closing, out);
    free(list.classes);
    name_table_release(&list.names);

    notice("%s", format->limits);
    notice("a filter cannot keep an ordered class whole if the plan splits it");
    if (schedule->portion.rest || schedule->portion.shard_count)
        notice("tests that the plan does not name will run in every tier and shard");
}
