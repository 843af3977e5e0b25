#pragma once

/* A result for people, put into words once and then shown as text, as Markdown or on the report's page. */

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum {
    LINE_TITLE,
    LINE_NOTE,
    LINE_HEADING,
    LINE_ALARM, /* the heading of a list that fails a check */
    LINE_ITEM,
    LINE_DETAIL, /* of the item above */
    LINE_MORE,   /* says how many items were left out */
} LineRole;

/* Starts zeroed, but for the limit. */
typedef struct {
    struct Span *spans;
    size_t count, capacity;
    size_t limit; /* the most items in a list */
} Outline;

void outline_release(Outline *outline);

/* Starts a line. The functions below add to it. */
void outline_line(Outline *outline, LineRole role);
void outline_words(Outline *outline, const char *format, ...) __attribute__((format(printf, 2, 3)));
void outline_name(Outline *outline, const char *name);

/* com.acme.Cart.add(java.lang.String) as Cart.add(String). */
void outline_short_name(Outline *outline, const char *name);

#define OUTLINE_SAY(outline, role, ...) (outline_line(outline, role), outline_words(outline, __VA_ARGS__))

/* The condition of a loop over a list: starts item `index` of `count`, or ends the list at the limit. */
bool outline_next_item(Outline *outline, size_t index, size_t count);

void outline_print_text(const Outline *outline, FILE *out);
void outline_print_markdown(const Outline *outline, FILE *out);

/* [{"role": "item", "spans": [{"text": "...", "name": "in full, or null for words"}]}] */
json_t *outline_json(const Outline *outline);
