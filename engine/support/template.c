#include "support/template.h"

#include "support/terminal.h"

#include <stdlib.h>

void template_write(FILE *out, const char *template, TemplateFill *fill, void *context) {
    const char *open, *close;
    while ((open = strstr(template, "{{")) && (close = strstr(open, "}}"))) {
        fwrite(template, 1, (size_t)(open - template), out);
        fill(out, (Text){open + 2, (size_t)(close - open) - 2}, context);
        template = close + 2;
    }
    fputs(template, out);
}

void html_write_text(FILE *out, const char *text) {
    char *safe = printable_copy(text);
    for (const char *at = safe; *at; at++) {
        if (strchr("<>&\"'", *at))
            fprintf(out, "&#%d;", *at);
        else
            fputc(*at, out);
    }
    free(safe);
}
