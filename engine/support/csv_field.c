#include "support/csv_field.h"

#include "support/memory.h"

#include <csv.h>
#include <stdlib.h>

/* Looks past apostrophes, so that a name which already looks guarded is guarded again and survives. */
static bool needs_guard(Text text) {
    size_t at = 0;
    while (at < text.length && (text.chars[at] == '\'' || text.chars[at] == ' '))
        at++;
    return at < text.length && text.chars[at] && strchr("=+-@\t\r", text.chars[at]);
}

void csv_field_write(FILE *out, const char *text) {
    char *guarded = needs_guard(text_of(text)) ? format_string("'%s", text) : NULL;
    Text field = text_of(guarded ? guarded : text);
    if (strpbrk(field.chars, ",;\"\t\r\n") || text_starts_with(field, " ") || text_ends_with(field, " "))
        csv_fwrite(out, field.chars, field.length);
    else
        fputs(field.chars, out);
    free(guarded);
}

Text csv_field_unguard(Text field) {
    bool guarded = text_starts_with(field, "'") && needs_guard(field);
    return guarded ? (Text){field.chars + 1, field.length - 1} : field;
}
