#pragma once

/* What every --json output shares, on top of jansson. */

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

/* Like json_string, but takes any bytes: outside UTF-8 they become \xNN. NULL gives null. */
json_t *json_text(const char *text);

/* Nanoseconds as a number of milliseconds. */
json_t *json_ms(int64_t ns);

/* Like json_real, but NaN and infinities give null. */
json_t *json_figure(double value);

/* These take over `value`. */
void json_put(json_t *object, const char *key, json_t *value);
void json_push(json_t *array, json_t *value);

/* These print `value` and free it: indented, on one line, and safe inside an HTML script element. */
void json_print(FILE *out, json_t *value);
void json_print_line(FILE *out, json_t *value);
void json_print_in_html(FILE *out, json_t *value);
