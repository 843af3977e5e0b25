#include "support/json.h"

#include "support/memory.h"
#include "support/terminal.h"

#include <math.h>
#include <stdlib.h>

/* Enough for nanoseconds within eleven days, and few enough that 0.1 prints as 0.1. */
#define NUMBERS (JSON_REAL_PRECISION(15) | JSON_ENCODE_ANY)

json_t *json_text(const char *text) {
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    if (string)
        return string;
    char *escaped = printable_copy(text);
    string = json_string(escaped);
    free(escaped);
    return string;
}

json_t *json_ms(int64_t ns) {
    return json_real((double)ns / 1e6);
}

json_t *json_figure(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

void json_put(json_t *object, const char *key, json_t *value) {
    json_t *name = json_text(key);
    if (json_object_set_new(object, json_string_value(name), value) != 0)
        out_of_memory();
    json_decref(name);
}

void json_push(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0)
        out_of_memory();
}

static char *encode_and_free(json_t *value, size_t flags) {
    char *text = json_dumps(value, flags | NUMBERS);
    if (!text)
        out_of_memory();
    json_decref(value);
    return text;
}

static void print_encoded(FILE *out, json_t *value, size_t flags) {
    char *text = encode_and_free(value, flags);
    fputs(text, out);
    fputc('\n', out);
    free(text);
}

void json_print(FILE *out, json_t *value) {
    print_encoded(out, value, JSON_INDENT(2));
}

void json_print_line(FILE *out, json_t *value) {
    print_encoded(out, value, JSON_COMPACT);
}

void json_print_in_html(FILE *out, json_t *value) {
    char *text = encode_and_free(value, JSON_COMPACT);
    for (const char *at = text; *at; at++) {
        if (*at == '<')
            fputs("\\u003c", out);
        else
            fputc(*at, out);
    }
    free(text);
}
