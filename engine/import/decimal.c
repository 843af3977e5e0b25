#include "import/decimal.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
enum { LONGEST_NUMBER = 63, FARTHEST_SHIFT = 2 * LONGEST_NUMBER };

static void note_line(size_t *first, size_t line) {
    if (*first == 0)
        *first = line;
}

/* The length of a leading "12,345,678" whose groups are split by `mark`, or 0. */
static size_t grouped_length(const char *text, char mark) {
    size_t first = strspn(text, DIGITS), length = first;
    while (text[length] == mark && strspn(text + length + 1, DIGITS) == 3)
        length += 4;
    return first >= 1 && first <= 3 && *text != '0' && length > first ? length : 0;
}

/* Plain, no-break and narrow spaces and the Swiss apostrophe can only group thousands. */
static size_t plain_group_mark_length(const char *text) {
    static const char *const group_marks[] = {" ", "\xc2\xa0", "\xe2\x80\xaf", "'", "\xe2\x80\x99"};
    for (size_t i = 0; i < sizeof group_marks / sizeof *group_marks; i++) {
        size_t length = strlen(group_marks[i]);
        if (strncmp(text, group_marks[i], length) == 0 && strspn(text + length, DIGITS) == 3)
            return length;
    }
    return 0;
}

/* A double has too few digits for this, and each processor has its own wider type. */
static int64_t count_millionths(const char *digits) {
    const char *exponent = strpbrk(digits, "eE");
    long shift = exponent ? strtol(exponent + 1, NULL, 10) : 0;
    long places = (long)strspn(digits, DIGITS) + 6 + (shift < FARTHEST_SHIFT ? shift : FARTHEST_SHIFT);
    int64_t count = 0;
    for (; places >= 0; places--) {
        digits += *digits == '.';
        int digit = *digits >= '0' && *digits <= '9' ? *digits++ - '0' : 0;
        if (count >= INT64_MAX / 10)
            return INT64_MAX;
        count = places > 0 ? count * 10 + digit : count + (digit >= 5);
    }
    return count;
}

static bool read_with_marks(DecimalMarks *marks, const char *text, size_t line, Decimal *number) {
    const char *digits = text + (*text == '-' || *text == '+');
    const char *first_mark = digits + strcspn(digits, ".,");
    int mark = *first_mark == ',' ? MARK_COMMA : MARK_POINT;
    size_t grouped = *first_mark ? grouped_length(digits, *first_mark) : 0;
    bool groups = grouped > 0 && strpbrk(first_mark + 1, ".,");
    if (groups && digits[grouped] == *first_mark)
        return false;
    if (groups)
        note_line(&marks->certain_line[mark == MARK_COMMA ? MARK_POINT : MARK_COMMA], line);
    else if (*first_mark)
        note_line(grouped > 0 && !digits[grouped] ? &marks->doubtful_line[mark] : &marks->certain_line[mark],
                  line);

    char plain[LONGEST_NUMBER + 1], *end = plain;
    for (const char *at = text; *at; at++)
        if (!groups || at >= digits + grouped || *at != *first_mark)
            *end++ = *at == ',' ? '.' : *at;
    *end = '\0';
    number->value = strtod(plain, &end);
    number->millionths = count_millionths(plain + (digits - text));
    return end > plain && !*end;
}

bool decimal_read(DecimalMarks *marks, const char *text, size_t line, Decimal *number) {
    char bare[LONGEST_NUMBER + 1] = "";
    for (size_t length = 0; *text; length++) {
        if (length == LONGEST_NUMBER || !strchr(DIGITS ".,eE+-", *text))
            return false;
        bare[length] = *text++;
        text += plain_group_mark_length(text);
    }
    return read_with_marks(marks, bare, line, number);
}

size_t decimal_ambiguous_line(const DecimalMarks *marks, char separator) {
    const size_t *certain = marks->certain_line, *doubtful = marks->doubtful_line;
    bool commas_are_decimal = !certain[MARK_POINT] && (certain[MARK_COMMA] || separator == ';');
    if (doubtful[MARK_COMMA] && !commas_are_decimal)
        return doubtful[MARK_COMMA];
    return certain[MARK_COMMA] || doubtful[MARK_COMMA] ? doubtful[MARK_POINT] : 0;
}
