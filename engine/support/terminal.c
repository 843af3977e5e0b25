#include "support/terminal.h"

#include "support/memory.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool text_is_utf8(Text text) {
    json_t *string = json_stringn(text.chars, text.length);
    bool valid = string != NULL;
    json_decref(string);
    return valid;
}

char *printable_copy(const char *text) {
    bool utf8 = text_is_utf8(text_of(text));
    char *copy = allocate_zeroed(strlen(text) + 1, 4);
    char *end = copy;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        /* U+0080 to U+009F are control characters too. */
        if (utf8 && at[0] == 0xc2 && at[1] < 0xa0)
            end += sprintf(end, "\\x%02x", *++at);
        else if (*at < ' ' || *at == 0x7f || (*at > 0x7f && !utf8))
            end += sprintf(end, "\\x%02x", *at);
        else
            *end++ = (char)*at;
    }
    return copy;
}

Printable printable(const char *text) {
    Printable result;
    char *copy = printable_copy(text);
    size_t length = strnlen(copy, sizeof result.text - sizeof "...");
    while (length > 0 && (copy[length] & 0xc0) == 0x80)
        length--;
    snprintf(result.text, sizeof result.text, "%.*s%s", (int)length, copy, copy[length] ? "..." : "");
    free(copy);
    return result;
}

void notice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message;
    int length = vasprintf(&message, format, arguments);
    va_end(arguments);
    if (length < 0)
        out_of_memory();
    char *line = printable_copy(message);
    fflush(stdout);
    fprintf(stderr, "coppice: %s\n", line);
    free(line);
    free(message);
}

void progress_line(const char *line) {
    struct winsize size;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0)
        fprintf(stderr, "\r%.*s\033[K", size.ws_col ? size.ws_col - 1 : 79, line);
}
