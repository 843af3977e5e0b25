#pragma once

/* Pages whose fixed parts are files that the binary holds. */

#include "base/text.h"

#include <stdio.h>

/* At file scope, defines the terminated string `name` from a file under engine/:
 *     EMBED_FILE(page_template, "engine/report/templates/page.html"); */
#define EMBED_FILE(name, path)                                                                               \
    __asm__(".pushsection .rodata\n.globl " #name "\n.hidden " #name "\n" #name ":\n"                        \
            ".incbin \"" path "\"\n.byte 0\n.popsection");                                                   \
    extern const char name[] /* NOLINT(bugprone-macro-parentheses): a declarator */

/* Copies a template to `out`, calling `fill` in place of each {{slot}}. */
typedef void TemplateFill(FILE *out, Text slot, void *context);
void template_write(FILE *out, const char *template, TemplateFill *fill, void *context);

/* Printable text for an HTML or SVG element, or for a quoted attribute. */
void html_write_text(FILE *out, const char *text);
