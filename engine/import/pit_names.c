#include "import/pit_names.h"

#include <ctype.h>
#include <stdlib.h>

static Text up_to_any(Text text, const char *stops) {
    size_t length = 0;
    while (length < text.length && !strchr(stops, text.chars[length]))
        length++;
    return (Text){text.chars, length};
}

static Text after(Text text, size_t skipped) {
    return skipped < text.length ? (Text){text.chars + skipped, text.length - skipped} : text_of("");
}

/* JUnit 4 describes a test as `total[row](a.CartTest)`. */
static Text class_in_parentheses(Text description) {
    const char *open = text_find_last(description, '(');
    if (!open || !text_ends_with(description, ")"))
        return text_of("");
    return (Text){open + 1, (size_t)(description.chars + description.length - open) - 2};
}

static void set_test(Buffer *name, Text class_name, Text method) {
    buffer_clear(name);
    buffer_append_text(name, class_name);
    buffer_u8(name, '#');
    buffer_append_text(name, method);
}

static void percent_decode(Text text, Buffer *out) {
    buffer_clear(out);
    for (size_t i = 0; i < text.length; i++) {
        const unsigned char *at = (const unsigned char *)text.chars + i;
        if (at[0] == '%' && i + 2 < text.length && isxdigit(at[1]) && isxdigit(at[2])) {
            buffer_u8(out, (uint32_t)strtoul((char[]){(char)at[1], (char)at[2], 0}, NULL, 16));
            i += 2;
        } else {
            buffer_u8(out, at[0]);
        }
    }
}

static bool names_class(Text kind) {
    return text_is(kind, "class") || text_is(kind, "class-template") || text_is(kind, "runner") ||
           text_is(kind, "suite") || text_is(kind, "spec");
}

/* Vintage has a `test` segment for each row of a parameterized class, too. */
static bool only_groups(Text kind) {
    return text_is(kind, "engine") || text_is(kind, "test") || text_ends_with(kind, "template-invocation");
}

/* Returns true once the name has its method; later segments are rows of that test. An unknown kind counts as
 * a method, so that what one test finds is never credited to its whole class. */
static bool apply_segment(Text kind, Text value, Buffer *name) {
    if (names_class(kind)) {
        buffer_clear(name);
        buffer_append_text(name, value);
    } else if (text_starts_with(kind, "nested-class")) {
        buffer_u8(name, '$');
        buffer_append_text(name, value);
    } else if (text_is(kind, "test") && class_in_parentheses(value).length > 0) {
        set_test(name, class_in_parentheses(value), up_to_any(value, "[("));
        return true;
    } else if (!only_groups(kind)) {
        buffer_u8(name, '#');
        buffer_append_text(name, up_to_any(value, "("));
        return true;
    }
    return false;
}

/* [engine:junit-jupiter]/[class:a.CartTest]/[nested-class:Empty]/[method:total()] */
static void read_unique_id(Text id, Buffer *name) {
    Buffer value = {0};
    for (bool complete = false; !complete && text_starts_with(id, "[");) {
        Text segment = up_to_any(after(id, 1), "]");
        Text kind = up_to_any(segment, ":");
        percent_decode(after(segment, kind.length + 1), &value);
        complete = apply_segment(kind, buffer_as_text(&value), name);
        id = after(id, segment.length + strlen("[]/"));
    }
    buffer_release(&value);
}

/* a.CartTest.total[row](a.CartTest) from JUnit 4, and a.CartTest.total from TestNG. */
static void read_description(Text description, Buffer *name) {
    Text qualified = up_to_any(description, "[]()");
    const char *dot = text_find_last(qualified, '.');
    if (!dot || text_starts_with(after(description, qualified.length), "]"))
        return;
    Text front = {qualified.chars, (size_t)(dot - qualified.chars)};
    Text class_name = class_in_parentheses(description);
    set_test(name, class_name.length ? class_name : front, after(qualified, front.length + 1));
}

void pit_test_name(Text pit_name, Buffer *name) {
    buffer_clear(name);
    const char *id = memmem(pit_name.chars, pit_name.length, "[engine:", strlen("[engine:"));
    if (id)
        read_unique_id(after(pit_name, (size_t)(id - pit_name.chars)), name);
    else
        read_description(pit_name, name);
}

/* A row's name may have a '|' too. In a unique id that lies inside a segment, whose own brackets are escaped.
 */
bool pit_next_name(Text *rest, Text *name) {
    if (rest->length == 0)
        return false;
    bool is_id = false, in_segment = false;
    size_t length = 0;
    for (; length < rest->length && (rest->chars[length] != '|' || in_segment); length++) {
        char character = rest->chars[length];
        is_id |= character == '[' && text_starts_with(after(*rest, length), "[engine:");
        in_segment = character == '[' ? is_id : in_segment && character != ']';
    }
    *name = (Text){rest->chars, length};
    *rest = after(*rest, length + 1);
    return true;
}
