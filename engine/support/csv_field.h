#pragma once

/* CSV fields that stay text in a spreadsheet: one that would be read as a formula gets an apostrophe in
 * front, which our reader takes off again. */

#include "base/text.h"

#include <stdio.h>

/* Writes one field, quoted if need be, and no separator. */
void csv_field_write(FILE *out, const char *text);

/* A parsed field, less the apostrophe that csv_field_write adds. */
Text csv_field_unguard(Text field);
