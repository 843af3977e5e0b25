#pragma once

/* Reads a column of numbers that may have decimal commas or thousands separators. "1,234" and "1.234" are
 * read as fractions, and the rest of the file must bear that out. */

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MARK_POINT, MARK_COMMA };

/* By mark, the first line on which it can only be decimal, and on which it might group thousands. */
typedef struct {
    size_t certain_line[2], doubtful_line[2];
} DecimalMarks;

typedef struct {
    double value;
    int64_t millionths; /* of its magnitude, rounded from the digits themselves; INT64_MAX if too many */
} Decimal;

/* False if the text is not a number. */
bool decimal_read(DecimalMarks *marks, const char *text, size_t line, Decimal *number);

/* The first line whose number stays ambiguous, or 0. Semicolons between fields suggest decimal commas. */
size_t decimal_ambiguous_line(const DecimalMarks *marks, char separator);
