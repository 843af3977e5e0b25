#pragma once

/* Pages whose fixed parts are files that the binary holds. */

#include "base/text.h"

#include <stdio.h>

/* Copies a template to `out`, calling `fill` in place of each {{slot}}. */
typedef void TemplateFill(FILE *out, Text slot, void *context);
void template_write(FILE *out, const char *template, TemplateFill *fill, void *context);

/* Printable text for an HTML or SVG element, or for a quoted attribute. */
void html_write_text(FILE *out, const char *text);
