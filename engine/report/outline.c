#include "report/outline.h"

#include "support/human.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/terminal.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

typedef struct Span {
    enum { SPAN_NEW_LINE, SPAN_WORDS, SPAN_NAME } kind;
    LineRole role; /* of a new line */
    char *text;    /* printable */
    char *name;    /* what the text stands for, in full */
} Span;

static const struct {
    const char *key, *before_text, *before_markdown;
} roles[] = {
    [LINE_TITLE] = {"title", "", "## "},
    [LINE_NOTE] = {"note", "\n", "\n\n"},
    [LINE_HEADING] = {"heading", "\n\n", "\n\n### "},
    [LINE_ALARM] = {"alarm", "\n\n! ", "\n\n### :x: "},
    [LINE_ITEM] = {"item", "\n  ", "\n- "},
    [LINE_DETAIL] = {"detail", "\n      ", "\n  - "},
    [LINE_MORE] = {"more", "\n  ", "\n- "},
};

void outline_release(Outline *outline) {
    for (size_t i = 0; i < outline->count; i++) {
        free(outline->spans[i].text);
        free(outline->spans[i].name);
    }
    free(outline->spans);
    *outline = (Outline){0};
}

static void add_span(Outline *outline, Span span) {
    RESERVE(outline->spans, outline->capacity, outline->count + 1);
    outline->spans[outline->count++] = span;
}

void outline_line(Outline *outline, LineRole role) {
    add_span(outline, (Span){.kind = SPAN_NEW_LINE, .role = role});
}

void outline_words(Outline *outline, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *words;
    int length = vasprintf(&words, format, arguments);
    va_end(arguments);
    if (length < 0)
        out_of_memory();
    add_span(outline, (Span){.kind = SPAN_WORDS, .text = printable_copy(words)});
    free(words);
}

static void add_name(Outline *outline, const char *text, const char *name) {
    add_span(outline, (Span){.kind = SPAN_NAME, .text = printable_copy(text), .name = copy_string(name)});
}

void outline_name(Outline *outline, const char *name) {
    add_name(outline, name, name);
}

/* By convention: lower-case parts, up to one that starts with a capital. */
static size_t package_length(const char *name) {
    size_t length = 0;
    while (islower((unsigned char)name[length])) {
        length += strspn(name + length, "abcdefghijklmnopqrstuvwxyz0123456789_");
        if (name[length++] != '.')
            return 0;
    }
    return isupper((unsigned char)name[length]) ? length : 0;
}

void outline_short_name(Outline *outline, const char *name) {
    char *shortened = allocate_zeroed(strlen(name) + 1, 1);
    char *end = shortened;
    bool past_class_of_test = false;
    for (const char *at = name; *at; at++) {
        if (!past_class_of_test && (at == name || strchr("(,;", at[-1])))
            at += package_length(at);
        past_class_of_test |= *at == '#';
        *end++ = *at;
    }
    add_name(outline, shortened, name);
    free(shortened);
}

bool outline_next_item(Outline *outline, size_t index, size_t count) {
    if (index == count)
        return false;
    if (index == outline->limit) {
        OUTLINE_SAY(outline, LINE_MORE, "and %s more", human_count(count - index).text);
        return false;
    }
    outline_line(outline, LINE_ITEM);
    return true;
}

void outline_print_text(const Outline *outline, FILE *out) {
    for (const Span *span = outline->spans; span < outline->spans + outline->count; span++)
        fputs(span->kind == SPAN_NEW_LINE ? roles[span->role].before_text : span->text, out);
    fputc('\n', out);
}

static void print_markdown_words(const char *words, FILE *out) {
    for (const char *at = words; *at; at++) {
        if (strchr("\\`*_[]<>&#|~$", *at))
            fputc('\\', out);
        fputc(*at, out);
    }
}

/* Nothing is escaped in a code span; its fence must be longer than any run of backticks inside. */
static void print_markdown_name(const char *name, FILE *out) {
    size_t fence = 1;
    for (const char *at = name; (at = strchr(at, '`')); at += strspn(at, "`"))
        if (strspn(at, "`") >= fence)
            fence = strspn(at, "`") + 1;
    const char *padding = fence > 1 || !*name ? " " : "";
    for (size_t i = 0; i < fence; i++)
        fputc('`', out);
    fprintf(out, "%s%s%s", padding, name, padding);
    for (size_t i = 0; i < fence; i++)
        fputc('`', out);
}

void outline_print_markdown(const Outline *outline, FILE *out) {
    for (const Span *span = outline->spans; span < outline->spans + outline->count; span++) {
        if (span->kind == SPAN_NEW_LINE)
            fputs(roles[span->role].before_markdown, out);
        else if (span->kind == SPAN_NAME)
            print_markdown_name(span->text, out);
        else
            print_markdown_words(span->text, out);
    }
    fputc('\n', out);
}

json_t *outline_json(const Outline *outline) {
    json_t *lines = json_array(), *spans = NULL;
    for (const Span *span = outline->spans; span < outline->spans + outline->count; span++) {
        if (span->kind == SPAN_NEW_LINE) {
            spans = json_array();
            json_push(lines, json_pack("{ss so}", "role", roles[span->role].key, "spans", spans));
        } else {
            json_push(spans,
                      json_pack("{so so}", "text", json_text(span->text), "name", json_text(span->name)));
        }
    }
    return lines;
}
