#pragma once

/* Users' text on a terminal, and messages on stderr. */

#include "base/text.h"

#include <stdio.h>

bool text_is_utf8(Text text);

/* A copy in which control characters, and bytes outside UTF-8, are written \xNN. */
char *printable_copy(const char *text);

/* The same for printf, cut at about 1,000 bytes: printf("%s", printable(name).text). */
typedef struct {
    char text[1024];
} Printable;
Printable printable(const char *text);

/* One printable line on stderr, after "coppice: ". */
void notice(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* One line on stderr that the next replaces; nothing unless stderr is a terminal. "" clears it. */
void progress_line(const char *line);
